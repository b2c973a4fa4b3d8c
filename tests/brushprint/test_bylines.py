import pytest

from brushprint.bylines import BYLINE_COLUMNS, Maker, byline, row_byline
from brushprint.tables import read_table


@pytest.mark.parametrize(
    ("makers", "line"),
    [
        ([Maker(" ", "Workshop of")], ""),
        ([Maker("Rubens", "Painted by", "Artist", ", Antwerp")], "Rubens"),
        ([Maker("Cranach", "Circle of", suffix="the Elder")], "Circle of Cranach the Elder"),
        ([Maker("Circle of Hals", "circle of")], "Circle of Hals"),
        ([Maker("Hals", "sicher", "schilder, uitgever"), Maker("Roe", role="Frame maker")], "Hals"),
        ([Maker("Hals", "?")], "? Hals"),
        (
            [Maker("Rubens", "hans krets och verkstad i stan")],
            "hans krets och verkstad i stan Rubens",
        ),
        ([Maker("Millet", role="After")], "After Millet"),
        (
            [Maker("Dürer, A.", remarks=["Dürer, A. (1471–1528), nach"])],
            "Dürer, A. (1471–1528), nach",
        ),
        ([Maker("Hals", remarks=["Studio photograph, not for commercial use"])], "Hals"),
        ([Maker("Claude Monet\nFrench, 1840–1926")], "Claude Monet, French, 1840–1926"),
        ([Maker("Hokusai"), Maker("Eijudō", role="Publisher"), Maker("Hokusai")], "Hokusai"),
        ([Maker("Hals", "Formerly attributed to"), Maker("Leyster")], "Leyster"),
        ([Maker("Hals", "Formerly attributed to")], "Formerly attributed to Hals"),
        ([Maker("Hals", role="Former attribution")], "Former attribution Hals"),
    ],
)
def test_only_what_bears_on_the_hand_is_kept(makers, line):
    assert byline(makers) == line


def test_makers_between_bars_keep_their_own_qualifiers(tmp_path):
    (tmp_path / "list.csv").write_text(
        "Artist Role,Artist Prefix,Artist Display Name\nArtist|Artist|Printer, |After| ,A|B|C\n"
    )
    (row,) = read_table(tmp_path / "list.csv", BYLINE_COLUMNS).rows
    assert row_byline(row) == "A; After B"


@pytest.mark.parametrize(
    ("cells", "line"),
    [
        ("Artist; Publisher,,Hokusai; Eijudo", "Hokusai"),
        ("Artist|Publisher,,Hokusai", "Hokusai"),
        ("Artist; Artist,; Workshop of,Snyders; Rubens", "Snyders; Workshop of Rubens"),
        ("NULL,NULL,Hals", "Hals"),
        ("Artist,n/a,Hals (Dutch; 1582-1666)", "Hals (Dutch; 1582-1666)"),
    ],
)
def test_untidy_cells_beside_the_name_neither_drop_nor_change_it(tmp_path, cells, line):
    (tmp_path / "list.csv").write_text(f"Artist Role,Artist Prefix,Artist\n{cells}\n")
    (row,) = read_table(tmp_path / "list.csv", BYLINE_COLUMNS).rows
    assert row_byline(row) == line
