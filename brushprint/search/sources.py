"""What the paths given to `index` hold now: their pictures, and the captions in lists."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from brushprint.errors import DataError
from brushprint.headings import HEADINGS, headings
from brushprint.images import find_pictures
from brushprint.images.content import cannot_be_read
from brushprint.tables import Row, is_list, read_table

_COLUMNS = headings("path", "caption", "tags", "artist", "catalogue") | {
    # Curators know a work by its accession number, so a database's own id is the last resort.
    "number": tuple(sorted((*HEADINGS["id"], "number"), key=lambda name: name.endswith("id")))
}
_NUMBERS = ("number", "catalogue")


@dataclass(frozen=True)
class Listing:
    """What one source says of one picture. A field is None if the source has no such column."""

    written: Path | None = None
    """The path as a list gives it, before links are followed."""
    title: str | None = None
    tags: list[str] | None = None
    artists: list[str] | None = None
    numbers: list[str] | None = None


@dataclass(frozen=True)
class Source:
    """A picture, a folder or a list."""

    path: Path
    written: Path
    """The path as the user gives it, before links are followed."""
    is_list: bool
    pictures: dict[Path, Listing] = field(default_factory=dict)
    problems: list[tuple[Path, str]] = field(default_factory=list)
    """Each path that could not be looked into, and each row that names none, with the cause."""
    was_read: bool = True
    """False if it is out of reach, and so says nothing of what it holds."""
    folder: Path | None = None
    """The folder from which the user names these pictures."""
    note: str | None = None


def read_sources(paths: Sequence[Path], encoding: str) -> list[Source]:
    absolute = path_resolver()
    sources = [_source(path, absolute, encoding) for path in paths]
    return list({source.path: source for source in sources}.values())


def path_resolver() -> Callable[[Path], Path]:
    """Gives a file one path however its folder is reached.

    A link to the file itself keeps its own name, which may be its title.
    """
    real_folder = cache(lambda folder: Path(os.path.realpath(folder)))
    return lambda path: real_folder(path.parent) / path.name


def _source(given: Path, absolute: Callable[[Path], Path], encoding: str) -> Source:
    written = given.absolute()
    try:
        given.stat()
    except OSError as error:
        problems = [(written, cannot_be_read(error))]
        return Source(absolute(given), written, is_list(given), problems=problems, was_read=False)
    if is_list(given) and not given.is_dir():
        return _list(given, absolute, encoding)
    path = given.resolve() if given.is_dir() else absolute(given)
    found = find_pictures([path])
    pictures = dict.fromkeys(map(absolute, found.files), Listing())
    problems = list(found.unreachable.items())
    return Source(path, written, False, pictures, problems, folder=_holding(path, list(pictures)))


def _list(given: Path, absolute: Callable[[Path], Path], encoding: str) -> Source:
    path = absolute(given)
    table = read_table(path, _COLUMNS, ["path"], encoding, repeatable=_NUMBERS)
    pictures: dict[Path, Listing] = {}
    problems, relative = [], []
    for row in table.rows:
        try:
            written = row.path("path")
        except DataError as error:
            problems.append((path, str(error)))
            continue
        picture = absolute(written)
        pictures[picture] = _listing(row, written, pictures.get(picture, Listing()))
        if not Path(row.text("path")).is_absolute():
            relative.append(picture)
    note = None
    if "caption" not in table.columns and len(table.header) > len(table.columns):
        note = (
            f"{given} has no column for title, so the stored titles are kept. Its headings are: "
            f"{', '.join(table.header)[:300]}. To give titles, head their column title."
        )
    folder = _holding(path.parent, relative)
    return Source(path, given.absolute(), True, pictures, problems, folder=folder, note=note)


def _listing(row: Row, written: Path, earlier: Listing) -> Listing:
    """A picture may have several rows. It gets the last title, and all of the tags."""
    columns = row.table.columns
    tags = [*(earlier.tags or []), *re.split("[;,|\n]", row["tags"])]
    numbers = [
        *(earlier.numbers or []),
        *(it for column in _NUMBERS for it in row.numbered(column)),
    ]
    return Listing(
        written,
        (row.text("caption") or earlier.title or "") if "caption" in columns else None,
        _distinct(tags) if "tags" in columns else None,
        _distinct([*(earlier.artists or []), row["artist"]]) if "artist" in columns else None,
        _distinct(numbers) if any(column in columns for column in _NUMBERS) else None,
    )


def _distinct(words: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, words))))


def _holding(folder: Path, pictures: list[Path]) -> Path | None:
    return folder if any(folder in picture.parents for picture in pictures) else None
