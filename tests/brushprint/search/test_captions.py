"""Numbers, file names, titles and artists, in new indexes and in older ones."""

from contextlib import closing
from pathlib import Path

import apsw
import pytest

from brushprint.cli import main
from brushprint.search.captions import caption_matches, describes_something
from brushprint.search.collection import Collection
from brushprint.search.index_file import reading
from brushprint.search.indexing import update_index
from tests.pictures import painting_jpeg

LONG_TITLE = "Summer Evening on Skagen's Southern Beach with Anna Ancher and Marie"
WORKS = {
    "SK-A-3257": ("", "The Windmill at Wijk", "Ruisdael", ""),
    "SK-A-32570": ("", "Windmills", "", ""),
    "SK-A-3257_verso": ("", "Back of a panel", "", ""),
    "skagen": ("1926.417", LONG_TITLE, "P.S. Krøyer", "F612 JH1731"),
    "wave": ("192.6417", "富嶽三十六景　神奈川沖浪裏", "葛飾北斎", ""),
    "sunflowers": ("RF 1975-3", "ヒマワリ", "Albrecht Dürer", ""),
    "mill": ("", "Windmill", "Władysław Ślewiński", ""),
    "seoul": ("", "인왕제색도", "Şeker Ahmet Paşa I\u015f\u0131k", ""),
    "river": ("", "แม่น้ำเจ้าพระยา", "مُحَمَّد", ""),
    "soft": ("", "Sonnen\xadblumen, Straße", "Þórarinn Þorláksson", ""),
}


@pytest.fixture(scope="module")
def collection(tmp_path_factory, small_model):
    folder = tmp_path_factory.mktemp("captions")
    # One picture for all, so that only the words can tell them apart.
    for name in WORKS:
        (folder / f"{name}.jpg").write_bytes(painting_jpeg(0, (120, 96)))
    rows = ["ID;Path;Object Number;Title;Artist;Catalogue"]
    rows += [";".join([str(at), f"{name}.jpg", *WORKS[name]]) for at, name in enumerate(WORKS)]
    (folder / "list.csv").write_text("\n".join(rows), "utf-8")
    update_index(folder / "index", [folder / "list.csv"], small_model)
    return Collection(folder / "index")


def matched(path, text):
    """The files' names that are exact, and the others whose captions hold all of the words."""
    with reading(Path(path)) as database:
        found = caption_matches(database, text)
    exact, whole = set(found.exact.tolist()), set(found.ids[found.shares == 1].tolist())
    return tuple(
        {Path(Collection(path).record(id).path).stem for id in ids}
        for ids in (exact, whole - exact)
    )


@pytest.mark.parametrize(
    "text",
    [
        "SK-A-3257",
        "sk a 3257",
        "SKA3257",
        "\uff33\uff2b–A–\uff13257",
        "SK-A-3257.tif",
        "D:\\2020\\SK-A-3257.JPG",
    ],
)
def test_a_file_is_named_however_its_number_is_typed(collection, text):
    assert matched(collection.path, text)[0] == {"SK-A-3257"}


@pytest.mark.parametrize(
    ("text", "exact", "others"),
    [
        ("1926.417", "skagen", ""),
        ("192.6417", "wave", ""),
        ("rf1975/3", "sunflowers", ""),
        ("SK-A-325", "", ""),
        ("windmill", "mill", "SK-A-3257 SK-A-32570"),
        ("F 612", "", "skagen"),
        ("Kroyer", "", "skagen"),
        ("KRØYER,beach", "", "skagen"),
        ("Kroeyer", "", "skagen"),
        ("Duerer", "", "sunflowers"),
        ("Du\u0308rer", "", "sunflowers"),
        ("wladyslaw slewinski", "", "mill"),
        ("Isik", "", "seoul"),
        ("Thorlaksson", "", "soft"),
        ("sonnenblumen strasse", "soft", ""),
        ("神奈川", "", "wave"),
        ("浪", "", "wave"),
        ("北斎、富嶽", "", "wave"),
        ("川奈", "", ""),
        ("ひまわり", "sunflowers", ""),
        ("제색", "", "seoul"),
        ("เจ้าพระยา", "", "river"),
        ("محمد", "", "river"),
        ("wijk-ruisdael", "", ""),
        ('" OR names: * NEAR(\0 \ud800 ^+', "", ""),
        ("???", "", ""),
    ],
    ids=ascii,
)
def test_what_a_text_finds(collection, text, exact, others):
    assert matched(collection.path, text) == (set(exact.split()), set(others.split()))


def test_the_exact_name_comes_first_and_the_matches_end(collection):
    page = collection.search("SK-A-3257")
    assert [(Path(hit.path).stem, hit.match) for hit in page.results[:2]] == [
        ("SK-A-3257", "exact"),
        ("SK-A-3257_verso", "caption"),
    ]
    assert page.matches == 2 and {hit.match for hit in page.results[2:]} == {"none"}


def test_the_command_shows_the_whole_caption_and_where_the_matches_end(collection, capsys):
    assert main(["search", str(collection.path), "--text", "1926.417"]) == 0
    heading, first, end, *others = capsys.readouterr().out.splitlines()
    assert "guessed style" in heading and "The matches end here" in end and len(others) == 9
    for text in (LONG_TITLE, "P.S. Krøyer", "1926.417; F612 JH1731", "exact"):
        assert text in first
    assert main(["search", str(collection.path), "--text", "SK-A-1"]) == 0
    assert "No match was found" in capsys.readouterr().out.splitlines()[1]


def test_a_number_is_no_description():
    for text in ("SK-A-3257", "RF 1975-3", "1926.417", "no. 12", "of the", "?"):
        assert not describes_something(text)
    for text in ("3 men", "ox", "Paris 1900", "BOATS", "波", "富嶽36景"):
        assert describes_something(text)


def test_a_renamed_file_is_found_by_its_new_name_only(index, paint):
    paint("scans/a-1.jpg", "scans/b.jpg")
    Path("list.csv").write_text("path,title,inventory number\nscans/a-1.jpg,Quagga,77\n")
    index("list.csv", "scans")
    Path("scans/a-1.jpg").rename("scans/a-2.jpg")
    index("scans")
    found = [matched("index", text)[0] for text in ("a-1", "a-2", "77")]
    assert found == [set(), {"a-2"}, {"a-2"}]


def test_format_1_gains_the_matching_unchanged_and_keeps_it_when_upgraded(index, paint, format_1):
    def check():
        for text in ("strokes-large.jpg", "RHONE AT NIGHT"):
            assert matched("index", text) == ({"strokes-large"}, set())
        assert matched("index", "神奈") == (set(), {"dabs-small"})

    assert matched("index", "神奈") == (set(), set())
    with closing(apsw.Connection("index")) as database:
        database.execute("UPDATE entries SET title = '神奈川沖浪裏' WHERE title = 'Pebbles'")
    before = format_1.read_bytes()
    check()
    assert format_1.read_bytes() == before
    paint("a.jpg")
    index("a.jpg")
    check()


def test_format_2_without_terms_is_searched_and_upgraded(index, paint):
    paint("a.jpg")
    Path("list.csv").write_text("path,artist,id\na.jpg,Krøyer,7\n", "utf-8")
    index("list.csv")
    with closing(apsw.Connection("index")) as database:
        database.execute(
            "ALTER TABLE terms RENAME TO captions; ALTER TABLE listings DROP COLUMN numbers;"
            "ALTER TABLE entries DROP COLUMN numbers; ALTER TABLE entries DROP COLUMN artists"
        )
    assert matched("index", "kroyer") == (set(), {"a"})
    index("list.csv")
    record = Collection("index").record(1)
    assert (record.artists, record.numbers) == (["Krøyer"], ["7"])


def test_a_list_may_have_its_numbers_in_two_columns_of_one_heading(index, paint):
    paint("a.jpg")
    Path("list.csv").write_text("ID,path,ID\n7,a.jpg,8\n")
    index("list.csv")
    assert Collection("index").record(1).numbers == ["7", "8"]
