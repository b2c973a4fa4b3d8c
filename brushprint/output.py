"""One result for each picture file, printed as a table, JSON lines or CSV."""

import argparse
import csv
import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any

from brushprint.errors import OutputError, PictureError, explain
from brushprint.images import naming_lack_of_memory, picture_files
from brushprint.parallel import map_in_order

type Result = dict[str, Any]
type Columns = Mapping[str, Callable[[Result], object]]
"""For a table or CSV: each column's name, and how to read it from a result."""
type Block = Callable[[Result], Iterable[str]]
"""The lines of a result that is too wide for one row of a table, or that go under its row."""

_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001
_MIN_COLUMN, _LONGEST_LINE = 12, 100


def add_format_option(
    parser: argparse.ArgumentParser, formats: Sequence[str] = ("table", "jsonl", "csv")
) -> None:
    parser.add_argument("--format", choices=formats, default=formats[0], help="how to print")


def add_picture_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="pictures or folders")
    add_format_option(parser)


def spreadsheet_text(cell: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it as a formula."""
    runs = cell.lstrip().startswith(_FORMULA_MARKS) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if runs else cell


def terminal_text(text: str) -> str:
    """The text with control characters spelled out, so that none can drive the terminal."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def print_results(
    paths: Sequence[Path],
    work: Callable[[Path], Result],
    format: str,
    columns: Columns,
    block: Block | None = None,
) -> int:
    """Print `work(file)` for each picture in `paths`; the exit status is 1 if any failed."""
    return print_all(starmap(as_result, attempt_each(paths, work)), format, columns, block)


def as_result(path: Path, found: Result | str) -> Result:
    return {"path": str(path), **({"error": found} if isinstance(found, str) else found)}


def attempt_each[Found](
    paths: Sequence[Path], work: Callable[[Path], Found]
) -> Iterator[tuple[Path, Found | str]]:
    """Each picture in `paths`, with `work(file)` or else the reason why that failed."""
    files = picture_files(paths)
    if not files:
        raise PictureError(f"There are no pictures in {', '.join(map(str, paths))}.")
    # On a terminal the results show the progress, and a bar would break into their lines.
    progress = None if sys.stdout.isatty() else "Pictures"
    # A cluster's workers have other working folders than ours.
    attempt: Callable[[Path], Found | str] = partial(_attempt, work, Path.cwd())
    return zip(files, map_in_order(attempt, files, progress), strict=True)


def print_all(
    results: Iterable[Result],
    format: str,
    columns: Columns,
    block: Block | None = None,
    notes: Block = lambda _: (),
) -> int:
    """Print each result as it comes; the exit status is 1 if any is an error.

    A table has a result's `notes` under its row, wrapped to the terminal.
    """
    if format == "table":
        write = _table_writer(columns, block, notes)
    else:
        write = _csv_writer(columns) if format == "csv" else _write_json
    failed = False
    for result in results:
        failed |= "error" in result
        write(result)
        sys.stdout.flush()
    return int(failed)


def _attempt[Found](work: Callable[[Path], Found], folder: Path, path: Path) -> Found | str:
    try:
        with naming_lack_of_memory():
            return work(folder / path)
    except (PictureError, OutputError) as error:
        return str(error)
    except OSError as error:
        return explain(error)


def _write_json(result: Result) -> None:
    print(json.dumps(result))


def _csv_writer(columns: Columns) -> Callable[[Result], None]:
    writer = csv.DictWriter(sys.stdout, ["path", *columns, "error"])
    writer.writeheader()

    def write(result: Result) -> None:
        read = {} if "error" in result else {name: cell(result) for name, cell in columns.items()}
        row = {"path": result["path"], "error": result.get("error", ""), **read}
        writer.writerow(
            {
                name: spreadsheet_text(cell) if isinstance(cell, str) else cell
                for name, cell in row.items()
            }
        )

    return write


def _table_writer(columns: Columns, block: Block | None, notes: Block) -> Callable[[Result], None]:
    # The path comes last, so that rows line up without waiting for the longest one.
    def print_row(cells: Sequence[object], path: str) -> None:
        texts = [f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in cells]
        padded = [
            text.ljust(max(len(name), _MIN_COLUMN))
            for text, name in zip(texts, columns, strict=True)
        ]
        print(terminal_text("  ".join([*padded, path])))

    def write(result: Result) -> None:
        if "error" in result:
            print(terminal_text(f"error: {result['path']}: {result['error']}"))
        elif block:
            print(*map(terminal_text, [result["path"], *block(result)]), sep="\n", end="\n\n")
        else:
            print_row([cell(result) for cell in columns.values()], result["path"])
            for note in notes(result):
                print(_indented(terminal_text(note)))

    if not block:
        print_row(list(columns), "path")
    return write


def _indented(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, _LONGEST_LINE)
    return textwrap.fill(text, width, initial_indent="  ", subsequent_indent="    ")
