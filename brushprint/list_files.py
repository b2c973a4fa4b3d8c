"""The rows of a CSV file or an Excel workbook, as text."""

import csv
import re
import warnings
import zipfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from brushprint.errors import DataError

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MAX_CHARACTERS = 16_000_000
"""In one cell of a CSV file, and in one line."""
MAX_WORKBOOK_BYTES = 1 << 30
"""Once unpacked."""

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
"""How far down the header may stand."""
_LONGEST_HEADER = 100_000
_CODE_FENCE = "```"
"""Ends a list that was copied from a chat or a wiki."""
_SHEET_ROWS = 1 << 20
_PADDED_NUMBER = re.compile(r"(0+)(?:\.(0+))?")

type Record = tuple[int, list[str]]
"""A row's first line, and its cells."""
type Merit = Callable[[list[str]], tuple[int, int]]
"""How much a row looks like the header."""


@dataclass(frozen=True)
class Sheet:
    name: str
    header: list[str]
    records: Iterator[Record]
    """The rows below the header."""


@contextmanager
def open_sheets(source: Path, encoding: str, merit: Merit) -> Iterator[list[Sheet]]:
    """A workbook's visible sheets, or a CSV file as one sheet."""
    try:
        if source.suffix.lower() in WORKBOOK_SUFFIXES:
            with _open_workbook(source) as book:
                visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
                yield [_worksheet(source, sheet, merit) for sheet in visible]
        else:
            with closing(_lines(source, encoding)) as lines:
                yield [_csv_sheet(source, lines, merit)]
    except OSError as error:
        raise DataError(f"{source} cannot be read: {error.strerror}. Check the path.") from error


def _lines(source: Path, encoding: str) -> Generator[str]:
    try:
        with source.open(encoding=encoding, newline="") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_CHARACTERS + 1), ""), 1):
                if "\0" in line:
                    raise UnicodeError(f"line {number} holds a NUL character")
                if len(line) > MAX_CHARACTERS:
                    raise DataError(
                        f"{source}, line {number} is longer than {MAX_CHARACTERS:,} characters. "
                        "Export the list without its longest column."
                    )
                yield line.removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise DataError(
            f"{source} is not {encoding.upper()} text ({getattr(error, 'reason', error)}). "
            'Save it as "CSV UTF-8" or as .xlsx, '
            "or name its encoding, such as --encoding cp1252 or utf-16."
        ) from error


def _csv_sheet(source: Path, lines: Iterator[str], merit: Merit) -> Sheet:
    # The module's own limit, 131,072 characters, is less than a long provenance note.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    head = list(islice(lines, _TITLE_ROWS))
    shortened = [line[:_LONGEST_HEADER] for line in head]
    candidates = [
        (next(csv.reader(shortened[start:], delimiter=separator)), start, separator)
        for start in range(len(head))
        for separator in _SEPARATORS
    ]
    header, start, separator = max(candidates, key=lambda it: merit(it[0]), default=([], 0, ","))
    return Sheet("", header, _records(source, chain(head[start:], lines), start, header, separator))


def _records(
    source: Path, lines: Iterable[str], skipped: int, header: list[str], separator: str
) -> Iterator[Record]:
    # Where a typist put a space after each separator, those spaces are no part of the cells.
    spaced = len(header) > 1 and header[1].startswith(" ")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    line = skipped + 1
    try:
        for cells in reader:
            if line > skipped + 1 and cells != [_CODE_FENCE]:
                if any(cell.strip() for cell in cells[len(header) :]):
                    raise DataError(
                        f"{source}, line {line} has more cells than the header has columns. "
                        f"Put quotes around any cell that contains {separator!r}."
                    )
                yield line, cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise DataError(
            f"{source}, line {line} is not valid CSV ({error}). Check its quotation marks."
        ) from error


@contextmanager
def _open_workbook(source: Path) -> Iterator[Any]:
    import openpyxl

    with source.open("rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # of styles and charts that it skips
        with _naming_damage(source):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
        if unpacked > MAX_WORKBOOK_BYTES:
            raise DataError(f'{source} unpacks to more than 1 GiB. Save it as "CSV UTF-8".')
        with _naming_damage(source):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            yield book


@contextmanager
def _naming_damage(source: Path) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise DataError(
            f"{source} is damaged, has a password, or is no Excel workbook ({error}). "
            'Save it again as .xlsx, or as "CSV UTF-8".'
        ) from error


def _worksheet(source: Path, sheet: Any, merit: Merit) -> Sheet:
    def rows() -> Iterator[Record]:
        sheet.reset_dimensions()  # Some programs state too few rows.
        with _naming_damage(source):
            for line, row in enumerate(islice(sheet.iter_rows(), _SHEET_ROWS), 1):
                yield line, [_cell_text(cell) for cell in row]

    records = rows()
    head = list(islice(records, _TITLE_ROWS))
    line, header = max(head, key=lambda record: merit(record[1]), default=(0, []))
    return Sheet(sheet.title, header, chain(head[line:], records))


def _cell_text(cell: Any) -> str:
    """The cell with all its digits, and with the zeros that its format shows: 0042, 1947.210."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if cell.data_type != "n":
        return str(value).replace("_x000D_", "\r")
    if padding := _PADDED_NUMBER.fullmatch(cell.number_format):
        shown = f"{value:0{len(padding[0])}.{len(padding[2] or '')}f}"
        if float(shown) == value:
            return shown
    return str(value).removesuffix(".0")
