"""Users' lists, as spreadsheets and collection systems save them."""

import argparse
import math
import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path

from brushprint.columns import Wanted, heading_key, heading_stem
from brushprint.errors import DataError
from brushprint.file_names import FileFinder
from brushprint.list_files import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, Sheet, open_sheets

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Row:
    table: Table = field(repr=False, compare=False)
    line: int
    cells: dict[str, str]
    others: tuple[tuple[str, str], ...] = ()
    """The heading and text of each other cell, if `read_table` was asked to keep them."""
    repeats: dict[int, str] = field(default_factory=dict)
    """By position, the cells of those columns that the table has more than once."""

    def __getitem__(self, column: str) -> str:
        """The cell verbatim; empty if the table has no such column."""
        return self.cells.get(column, "")

    @property
    def where(self) -> str:
        return f"{self.table.source}, line {self.line}"

    def text(self, column: str) -> str:
        """The cell with no spaces around it, and with plain spaces for no-break ones."""
        return _tidy(self[column])

    def every(self, column: str) -> list[str]:
        """The text under each of the column's headings that the table has, best first."""
        further = self.table.positions.get(column, [])[1:]
        return [self.text(column), *(_tidy(self.repeats.get(at, "")) for at in further)]

    def numbered(self, column: str) -> list[str]:
        """The text under the best heading and its repeats, such as Artist 1 and Artist 2."""
        stems = [heading_stem(self.table.header[at]) for at in self.table.positions.get(column, [])]
        return [
            text for text, stem in zip(self.every(column), stems, strict=False) if stem == stems[0]
        ]

    def path(self, column: str) -> Path:
        """The cell as a path from the table's folder, with either kind of slash and in any case."""
        if not (text := self[column].strip()):
            raise DataError(f"{self.where} has no {column}. Fill it in, or delete the row.")
        return self.table.finder.on_disk(self.table.folder / text.replace("\\", "/"))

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
    positions: dict[str, list[int]]
    """Where each column stands in the header, best first."""
    rows: list[Row]
    finder: FileFinder = field(default_factory=FileFinder, repr=False, compare=False)

    @property
    def columns(self) -> list[str]:
        """Those of the columns asked for that the table has."""
        return list(self.positions)

    @cached_property
    def folder(self) -> Path:
        return self.source.parent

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
    options: Mapping[str, str] | None = None,
    repeatable: Collection[str] = (),
    rows: int | None = None,
) -> Table:
    """Read the named columns of a CSV file or an Excel workbook, or their first `rows`.

    `columns` gives other headings that each may have, best first. Case, accents, spaces and
    punctuation do not count. A tuple in `required` asks for any one of its columns.
    `named` gives the heading that the user chose for a column, and `options` how to choose one.
    A `repeatable` column may stand several times, and its headings may be numbered.
    """
    source, named = Path(path), named or {}
    wanted = Wanted(
        {name: (*aliases, name) for name, aliases in columns.items()}
        | {name: (heading,) for name, heading in named.items()},
        [(it,) if isinstance(it, str) else it for it in [*named, *required]],
        named,
        options or {},
        {*repeatable} - {*named},
    )
    with open_sheets(source, encoding, wanted.merit) as sheets:
        sheet = _choose(source, sorted(sheets, key=lambda it: wanted.merit(it.header)), wanted)
        header, positions = sheet.header, wanted.positions(sheet.header)
        wanted.check(source, header)
        firsts = {name: found[0] for name, found in positions.items()}
        further = {at for found in positions.values() for at in found[1:]}
        unnamed = (
            sorted({*range(len(header))} - {*firsts.values(), *further}) if keep_others else []
        )
        table = Table(source, header, positions, [])
        for line, cells in islice(sheet.records, rows):
            if any(cell.strip() for cell in cells[: len(header)]) and not _repeats(header, cells):
                known = {name: cells[at] for name, at in firsts.items() if at < len(cells)}
                others = tuple((header[at], cells[at]) for at in unnamed if at < len(cells))
                repeats = {at: cells[at] for at in further if at < len(cells)}
                table.rows.append(Row(table, line, known, others, repeats))
    return table


def _choose(source: Path, sheets: Sequence[Sheet], wanted: Wanted) -> Sheet:
    """The one sheet that has the columns needed, or else the last, which is the likeliest."""
    fitting = [it for it in sheets if wanted.needed and not wanted.lacking(it.header)]
    if len(fitting) > 1:
        names = " and ".join(repr(sheet.name) for sheet in fitting)
        raise DataError(
            f"{source} has a list on each of the sheets {names}. "
            "Join them on one sheet, or hide the sheets that are not meant."
        )
    return (fitting or sheets or [Sheet("", [], iter([]))])[-1]


def _tidy(cell: str) -> str:
    return cell.strip().replace("\xa0", " ")


def _repeats(header: list[str], cells: list[str]) -> bool:
    """Joined exports repeat the header."""
    return all(
        heading_key(a) == heading_key(b) for a, b in zip_longest(header, cells, fillvalue="")
    )
