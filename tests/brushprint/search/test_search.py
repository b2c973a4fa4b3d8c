import io
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from PIL import Image, ImageEnhance, ImageOps

from brushprint.cli import main
from brushprint.errors import DataError
from brushprint.search.collection import Collection
from brushprint.search.indexing import update_index
from brushprint.search.update import Changes
from tests.pictures import painting

STYLES = ("baroque", "cubism", "ukiyo-e")


def names(page):
    return [Path(hit.path).stem for hit in page.results]


@pytest.fixture(scope="module")
def folder(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    for style in STYLES:
        for number, path in enumerate(sorted((shared / "styles" / style).glob("*.jpg"))[:2]):
            shutil.copy(path, folder / f"{style[0]}{number}.jpg")
    for number, path in enumerate(sorted((shared / "paintings" / "monet").glob("*.jpg"))[:3]):
        shutil.copy(path, folder / f"m{number}.jpg")
    shutil.copy(shared / "photos" / "0263b849.jpg", folder / "p0.jpg")
    Image.open(folder / "m1.jpg").resize((200, 160)).save(folder / "m1-small.jpg", quality=60)
    (folder / "list.csv").write_text("path,tags\nc0.jpg,loans\nb1.jpg,on loan\n")
    return folder


@pytest.fixture(scope="module")
def collection(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("index") / "collection"
    assert update_index(out, [folder, folder / "list.csv"]) == Changes(added=11)
    return Collection(out)


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """A collection for the tests in which what the pictures show is not the point."""
    folder = tmp_path_factory.mktemp("generated")
    for number in range(4):
        painting(number, (280, 224)).save(folder / f"g{number}.jpg")
    shutil.copy(folder / "g3.jpg", folder / "g3-copy.jpg")
    (folder / "list.csv").write_text(
        "Path;Title;Keywords\ng1.jpg;Zéphyr <b>;1926.417, on loan\ng0.jpg;;loans\n", "utf-8"
    )
    assert update_index(folder / "index", [folder, folder / "list.csv"]) == Changes(added=5)
    return Collection(folder / "index")


def test_words_find_what_a_picture_shows(collection):
    assert names(collection.search("a railway train"))[0] == "p0"


def test_the_real_matches_end(collection):
    assert collection.search("a railway train").matches == 1
    assert set(names(collection.search("ukiyo-e", limit=2))) == {"u0", "u1"}
    for query in ({"text": "qwxzt plomb"}, {"text": "a giraffe"}, {"style": "pop art"}):
        page = collection.search(**query)
        assert page.matches == 0 and [hit.match for hit in page.results] == ["none"] * 11


def test_an_entry_leads_to_its_record_its_file_and_its_neighbours(generated, capsys):
    hit = generated.search("g3.jpg").results[0]
    assert asdict(generated.record(hit.id)).items() <= asdict(hit).items()
    assert generated.original(hit.id) == generated.path.with_name("g3.jpg")
    neighbours = generated.search(like_id=hit.id)
    by_file = generated.search(like=hit.path).results
    assert [each.id for each in neighbours.results] == [it.id for it in by_file if it.id != hit.id]
    assert [each.title for each in neighbours.results if each.duplicate] == ["g3-copy"]
    assert main(["search", str(generated.path), "--like-id", str(hit.id)]) == 0
    assert f"g3-copy.jpg  (the same work as id {hit.id})" in capsys.readouterr().out


def test_words_find_what_a_caption_says(generated):
    for words in ("ZEPHYR", "1926.417", 'zephyr" OR (NEAR *\0'):
        assert names(generated.search(words))[0] == "g1"
    assert set(names(generated.search("loan", limit=2))) == {"g1", "g0"}
    hit = generated.search("zephyr").results[0]
    assert (hit.title, hit.tags) == ("Zéphyr <b>", ["1926.417", "on loan"])


def test_a_style_orders_and_pushes(collection, folder):
    assert set(names(collection.search(style="Ukiyo E", limit=2))) == {"u0", "u1"}
    assert names(collection.search("loan", "cubist"))[0] == "c0"
    assert collection.search(style="cubism").results[0].style == "cubism"
    assert len(collection.search(style="serene").results) == 11
    plain, pushed = (
        names(collection.search(like=folder / "m0.jpg", style=style)) for style in (None, "baroque")
    )
    assert plain[0] == "m0" and pushed.index("b0") < plain.index("b0")


def test_a_movement_named_in_the_words_counts_as_the_style(generated):
    for words, style in (
        ("serene Impressionist harbours", "impressionism"),
        ("Post Impressionist, harbours", "post-impressionism"),
    ):
        assert generated.search(words) == generated.search(words, style)
        assert generated.search(words) != generated.search(words, "baroque")


def test_pages_join_into_the_whole_order(generated):
    pages = [generated.search(style="baroque", limit=2, offset=offset) for offset in (0, 2, 4)]
    assert [page.next_offset for page in pages] == [2, 4, None]
    joined = [hit for page in pages for hit in page.results]
    assert joined == generated.search(style="baroque").results
    assert max(Image.open(io.BytesIO(generated.thumbnail(joined[0].id))).size) == 256


def test_a_cropped_and_faded_reproduction_is_marked_and_other_monets_are_not(collection, folder):
    copy = ImageEnhance.Color(ImageOps.crop(Image.open(folder / "m0.jpg"), 24)).enhance(0.6)
    page = collection.search(like=copy.reduce(2))
    assert [hit.title for hit in page.results if hit.duplicate] == ["m0"]
    assert [{a.title, b.title} for a, b in collection.duplicates()] == [{"m1", "m1-small"}]


@pytest.mark.parametrize(
    "query",
    [
        {"text": " "},
        {"style": "dada"},
        {"like_id": 99},
        {"like_id": 2**64},
        {"like_id": 1, "like": "painting.jpg"},
        {"text": "x" * 1001},
        {"style": "noir", "limit": 0},
        {"style": "noir", "offset": -1},
    ],
)
def test_a_bad_query_is_refused(generated, query):
    with pytest.raises(DataError):
        generated.search(**query)


def test_the_command_prints_results(generated, capsys):
    assert main(["search", str(generated.path), "--style", "cubism", "--format", "jsonl"]) == 0
    best = json.loads(capsys.readouterr().out.splitlines()[0])
    assert best == asdict(generated.search(style="cubism").results[0])
    assert Path(best["path"]).is_absolute()
    assert main(["search", str(generated.path), "--duplicates"]) == 0
    assert "the same work as" in capsys.readouterr().out
