from pathlib import Path

import pytest

import brushprint
from brushprint.errors import DataError
from model_training.aliases import NO_ALIASES, read_aliases
from model_training.painters.enrolling import MOST_PAINTERS, enrol
from model_training.works import Work


def works_by(counts, **fields):
    return [
        Work(f"{name}/{n}", "data", f"{name} {n}", Path(f"{n}.jpg"), name, **fields)
        for name, count in counts.items()
        for n in range(count)
    ]


def test_spellings_are_joined_and_only_a_painters_own_hand_is_his():
    counts = {"Anna Boch": 3, "Boch, Anna (1848–1936)": 2, "emile-claus": 5, "Léon De Smet": 4}
    counts |= {"after Anna Boch": 2, "attributed to Anna Boch": 6, "Anonymous": 7}
    found = enrol(works_by(counts), {}, NO_ALIASES)
    assert found.painters == {"Anna Boch": "Anna Boch", "emile-claus": "Emile Claus"}
    assert [work.artist for work in found.works] == [
        *["Anna Boch"] * 5,
        *["emile-claus"] * 5,
        *[""] * 2,
    ]
    for left_out in ("'Léon De Smet' (4)", "'attributed to Anna Boch' (6)", "'Anonymous' (7)"):
        assert left_out in " ".join(found.remarks)


def test_added_works_join_the_built_in_painter_however_few_they_are(tmp_path):
    (aliases := tmp_path / "aliases.csv").write_text("alias,artist\nLe Douanier,Henri Rousseau\n")
    known = brushprint.load_painters().card.painters
    counts = {"Gogh, Vincent van": 1, "J. M. W. Turner": 1, "Le Douanier": 1, "Tiepolo": 5}
    found = enrol(works_by(counts), known, read_aliases(aliases))
    assert [work.artist for work in found.works[:3]] == [
        "vincent-van-gogh",
        "william-turner",
        "henri-rousseau",
    ]
    assert list(found.painters) == [*known, "Tiepolo"]
    assert "'Giovanni Battista Tiepolo' and 'Tiepolo' are learned as two" in found.remarks[0]


@pytest.mark.parametrize(
    ("works", "cause"),
    [
        (works_by({"Boch": 5, "Claus": 4}), r"Too few painters.*'Claus' \(4\)"),
        (works_by({"": 9}), "`artist` column"),
        (works_by({"Boch": 5, "Claus": 5}, clues=(("the subfolder", "copy after"),)), "subfolder"),
        ([Work("row 1", "table", "1", None, "Boch")], "learns from pictures"),
        (works_by({f"hand {n}": 5 for n in range(MOST_PAINTERS + 1)}), "1,001 painters"),
    ],
    ids=["thin", "unlabelled", "copies", "features", "too many"],
)
def test_what_cannot_be_learned_is_refused_by_name(works, cause):
    with pytest.raises(DataError, match=cause):
        enrol(works, {}, NO_ALIASES)
