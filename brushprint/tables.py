"""Users' lists, as spreadsheets and collection systems save them."""

import argparse
import math
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import zip_longest
from pathlib import Path

from brushprint.errors import DataError
from brushprint.list_files import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, Sheet, open_sheets
from brushprint.names import name_key

_LONGEST_HEADING = 200
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Row:
    table: "Table" = field(repr=False, compare=False)
    line: int
    cells: dict[str, str]
    others: tuple[tuple[str, str], ...] = ()
    """The heading and text of each other cell, if `read_table` was asked to keep them."""

    def __getitem__(self, column: str) -> str:
        """The cell verbatim; empty if the table has no such column."""
        return self.cells.get(column, "")

    @property
    def where(self) -> str:
        return f"{self.table.source}, line {self.line}"

    def text(self, column: str) -> str:
        """The cell with no spaces around it, and with plain spaces for no-break ones."""
        return self[column].strip().replace("\xa0", " ")

    def path(self, column: str) -> Path:
        """The cell as a path from the table's folder, with either kind of slash."""
        if not (text := self[column].strip()):
            raise DataError(f"{self.where} has no {column}. Fill it in, or delete the row.")
        return self.table.source.parent / text.replace("\\", "/")

    def number(self, column: str) -> float:
        """The cell as a number, with a decimal point or a decimal comma."""
        text = self.text(column).replace("−", "-")
        if not _NUMBER.fullmatch(text) or not math.isfinite(value := float(text.replace(",", "."))):
            raise DataError(
                f"{self.where}: {column} is {text!r}, which is not a number. "
                "Write it like 1234.5 or 1234,5, with no unit or thousands separator."
            )
        if _MAYBE_THOUSANDS.fullmatch(text) and {text[-4]} != self.table.decimal_marks:
            raise DataError(
                f"{self.where}: {column} is {text!r}, which could be a fraction or thousands. "
                "Use one decimal mark throughout, and no thousands separator."
            )
        return value


@dataclass(frozen=True)
class Table:
    source: Path
    header: list[str]
    """Every heading, verbatim."""
    columns: list[str]
    """Those of the columns asked for that the table has."""
    rows: list[Row]

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks in those numbers where they cannot be thousands separators."""
        cells = (cell.strip() for row in self.rows for cell in row.cells.values())
        clear = (c for c in cells if _NUMBER.fullmatch(c) and not _MAYBE_THOUSANDS.fullmatch(c))
        return {mark for number in clear for mark in ".," if mark in number} or {"."}


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        default="utf-8",
        help="text encoding of CSV files, such as cp1252 or utf-16 (default: %(default)s)",
    )


def is_list(path: Path) -> bool:
    """Whether the name is that of a list, for a command that takes both lists and pictures."""
    return path.suffix.lower() in (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)


def read_table(
    path: str | os.PathLike[str],
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str | tuple[str, ...]] = (),
    encoding: str = "utf-8",
    *,
    keep_others: bool = False,
    named: Mapping[str, str] | None = None,
) -> Table:
    """Read the named columns of a CSV file or an Excel workbook.

    `columns` gives other headings that each may have, best first. Case, accents, spaces and
    punctuation do not count. A tuple in `required` asks for any one of its columns.
    `named` gives the heading that the user chose for a column; no other stands in for it.
    """
    source = Path(path)
    columns = {name: (*aliases, name) for name, aliases in columns.items()}
    columns |= {name: (heading,) for name, heading in (named or {}).items()}
    needed = [(it,) if isinstance(it, str) else it for it in [*required, *(named or ())]]

    def merit(cells: list[str]) -> tuple[int, int]:
        return len(_positions(cells, columns)), sum(bool(cell.strip()) for cell in cells)

    with open_sheets(source, encoding, merit) as sheets:
        sheet = _choose(source, sorted(sheets, key=lambda it: merit(it.header)), columns, needed)
        header, positions = sheet.header, _positions(sheet.header, columns)
        _check_header(source, header, positions, columns, needed)
        unnamed = sorted(set(range(len(header))) - set(positions.values())) if keep_others else []
        table = Table(source, header, list(positions), [])
        for line, cells in sheet.records:
            if any(cell.strip() for cell in cells[: len(header)]) and not _repeats(header, cells):
                known = {name: cells[at] for name, at in positions.items() if at < len(cells)}
                others = tuple((header[at], cells[at]) for at in unnamed if at < len(cells))
                table.rows.append(Row(table, line, known, others))
    return table


def _choose(
    source: Path,
    sheets: Sequence[Sheet],
    columns: Mapping[str, Sequence[str]],
    needed: Sequence[tuple[str, ...]],
) -> Sheet:
    """The one sheet that has the columns needed, or else the last, which is the likeliest."""
    fitting = [
        it for it in sheets if needed and not _lacking(_positions(it.header, columns), needed)
    ]
    if len(fitting) > 1:
        names = " and ".join(repr(sheet.name) for sheet in fitting)
        raise DataError(
            f"{source} has a list on each of the sheets {names}. "
            "Join them on one sheet, or hide the sheets that are not meant."
        )
    return (fitting or sheets or [Sheet("", [], iter([]))])[-1]


def _lacking(positions: Mapping[str, int], needed: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    return next((names for names in needed if positions.keys().isdisjoint(names)), ())


def _repeats(header: list[str], cells: list[str]) -> bool:
    """Joined exports repeat the header."""
    return all(_key(a) == _key(b) for a, b in zip_longest(header, cells, fillvalue=""))


def _key(heading: str) -> str:
    return _short_key(heading[:_LONGEST_HEADING])


_short_key = lru_cache(maxsize=4096)(name_key)


def _positions(header: list[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    keys = [_key(heading) for heading in header]
    present = set(keys) - {""}
    positions = {}
    for name, aliases in columns.items():
        if found := next(filter(present.__contains__, map(_key, aliases)), None):
            positions[name] = keys.index(found)
    return positions


def _check_header(
    source: Path,
    header: list[str],
    positions: Mapping[str, int],
    columns: Mapping[str, Sequence[str]],
    needed: Sequence[tuple[str, ...]],
) -> None:
    if names := _lacking(positions, needed):
        accepted = dict.fromkeys(h for name in names for h in columns[name][:3])
        raise DataError(
            f"{source} has no column for {' or '.join(names)}; its headings are: "
            f"{', '.join(header)[:300] or 'none'}. Head one column {' or '.join(accepted)}."
        )
    keys = [_key(heading) for heading in header]
    for position in positions.values():
        if keys.count(keys[position]) > 1:
            raise DataError(f"{source} has two columns headed {header[position]!r}. Rename one.")
