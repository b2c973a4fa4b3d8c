import pytest

from brushprint.errors import DataError
from model_training.aliases import read_aliases
from model_training.attributions import settle_attributions
from model_training.kinds import kinds_of
from model_training.works import read_works

OWN, RIVAL = "own_works", "other_painters"


@pytest.fixture
def settle(tmp_path):
    def kinds(*lists, artist="van-gogh", pictures=(), **options):
        sources = [tmp_path / f"{number}.csv" for number in range(len(lists))]
        for source, text in zip(sources, lists, strict=True):
            source.write_text(text)
        for name in pictures:
            (tmp_path / "folder" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "folder" / name).touch()
        works = read_works(sources + [tmp_path / "folder"] * bool(pictures))
        settled, kinds.remarks = settle_attributions(works, artist, **options)
        return kinds_of(settled, artist).tolist()

    return kinds


def named(*names):
    return "path;artist\n" + "".join(f"n{row}.jpg;{name}\n" for row, name in enumerate(names))


def test_the_artists_own_works_are_those_under_any_form_of_the_bare_name(settle):
    own = ["van-gogh", "Gogh, Vincent van", "Vincent van Gogh (1853–1890)"]
    others = ["Workshop of van Gogh", "naar Vincent van Gogh", "van Dyck"]
    assert settle(named(*own, "van Gogh (?)", *others)) == [OWN] * 3 + [RIVAL] * 3
    assert "'van Gogh (?)' (1): left out, as the attribution is uncertain." in settle.remarks


def test_a_rival_who_shares_a_word_with_the_artist_is_pointed_out(settle):
    names = named("Anna Boch", "Eugène Boch", "Monet")
    assert settle(names, artist="Anna Boch") == [OWN, RIVAL, RIVAL]
    assert settle.remarks == ["'Eugène Boch' (1): counted as another painter's."]


def test_an_imitation_is_of_the_artist_under_any_form_of_the_name(settle):
    imitations = 'path,imitates\na.jpg,"Gogh, Vincent van"\nb.jpg,Monet\n'
    assert settle(named("van-gogh"), imitations) == [OWN, "imitations", "other_art"]


def test_the_elder_is_not_the_younger(settle):
    names = named("Bruegel, Pieter, I", "Pieter Bruegel the Younger")
    assert settle(names, artist="Pieter Bruegel the Elder") == [OWN, RIVAL]
    with pytest.raises(DataError, match="cannot be told"):
        settle(names, artist="Pieter Bruegel")
    with pytest.raises(DataError, match="two painters"):
        settle(named("Jan Roe (1525–1569)", "Jan Roe (1564–1638)"), artist="Jan Roe")


def test_a_qualifier_in_its_own_column_counts(settle):
    export = (
        "Image,Artist Prefix,Artist Display Name,Artist Suffix\n"
        "a,Painted by,Vincent van Gogh,\nb,Imitator of,Vincent van Gogh,\n"
        "c,,Van Gogh,and workshop\n"
    )
    assert settle(export) == [OWN, RIVAL]


@pytest.mark.parametrize("name", ["van Gohg", "Theo van Gogh", "Unknown", "Van Gogh & Gauguin"])
def test_a_doubtful_name_stops_training_until_the_user_decides(settle, name):
    names = named("van-gogh", name)
    with pytest.raises(DataError, match=f"{name}.*--alias.*--rival"):
        settle(names)
    assert settle(names, aliases=[name]) == [OWN, OWN]
    assert settle(names, rivals=[name]) == [OWN, RIVAL]


def test_an_option_that_would_do_nothing_is_refused(settle):
    with pytest.raises(DataError, match="not in the data"):
        settle(named("van-gogh"), aliases=["Vincent"])
    with pytest.raises(DataError, match="reads as a name of"):
        settle(named("van-gogh", "V. van Gogh"), rivals=["V. van Gogh"])


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("path,Whose\na.jpg,Monet\nb.jpg,Vincent van Gogh\n", "Whose"),
        ("path,Made by\na.jpg,Van Gogh\n", "made_by"),
        ("path,Whose,imitates\na.jpg,van Gogh,\n", "Whose"),
        ("path\nstudio/van_gogh/a.jpg\n", "path"),
        ("path,Creator,Maker\na.jpg,The photo studio,Van Gogh\n", "Maker"),
        ("path,Artist,Attribution\na.jpg,Van Gogh,Follower of Van Gogh\n", "Attribution"),
    ],
)
def test_a_column_that_gainsays_the_label_stops_training(settle, text, place):
    with pytest.raises(DataError, match=f"the column '{place}' says"):
        settle(named("van-gogh"), text)


@pytest.mark.parametrize(
    "picture", ["scans/Vincent van Gogh/b.jpg", "van-gogh/copies/b.jpg", "van-gogh/attr/b.jpg"]
)
def test_a_subfolder_that_gainsays_the_label_stops_training(settle, picture):
    with pytest.raises(DataError, match="the subfolder says"):
        settle(pictures=["van-gogh/a.jpg", picture])


def test_the_artists_copies_after_another_are_the_artists_own(settle):
    assert settle(pictures=["van-gogh/after Millet/a.jpg"]) == [OWN]


def test_a_folders_manifest_with_an_unknown_heading_is_not_ignored(settle, tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "manifest.csv").write_text("path,Whose\nscans/a.jpg,van Gogh\n")
    with pytest.raises(DataError, match="the column 'Whose' says"):
        settle(named("van-gogh"), pictures=["scans/a.jpg"])


def test_a_list_that_names_no_artist_is_announced_as_unrelated_art(settle):
    assert settle(named("van-gogh"), "path,objects\na.jpg,van\n") == [OWN, "other_art"]
    [remark] = settle.remarks
    assert "1.csv (1): counted as unrelated art" in remark


def test_the_lists_own_name_is_a_clue_and_the_projects_folder_is_none(tmp_path):
    project = tmp_path / "van-gogh"
    project.mkdir()
    for name in ("photos.csv", "Van Gogh.csv"):
        (project / name).write_text(f"path\n{project}/scans/a.jpg\n")
    assert len(settle_attributions(read_works([project / "photos.csv"]), "van-gogh")[0]) == 1
    with pytest.raises(DataError, match="the list's name says 'Van Gogh'"):
        settle_attributions(read_works([project / "Van Gogh.csv"]), "van-gogh")


@pytest.mark.parametrize("artist", ["Giovanni Bazzi", "Il Sodoma"])
def test_a_file_of_aliases_applies_to_either_name_and_to_qualified_ones(settle, tmp_path, artist):
    (tmp_path / "aliases.csv").write_text("alias,artist\nIl Sodoma,Giovanni Bazzi\n")
    names = named("Sodoma, Il", "Bazzi, Giovanni", "attributed to Il Sodoma", "after Il Sodoma")
    listed = read_aliases(tmp_path / "aliases.csv")
    assert settle(names, artist=artist, listed=listed) == [OWN, OWN, RIVAL]
