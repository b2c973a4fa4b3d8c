"""The pictures that an export names for one object, and the one of them that is assessed."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from brushprint.catalog.subject import Entry, Subject
from brushprint.catalog.views import is_other_view
from brushprint.errors import DataError
from brushprint.fetch.links import Link
from brushprint.file_names import FileFinder
from brushprint.images.folders import PICTURE_SUFFIXES

_URL = re.compile(r"[A-Za-z][\w+.-]{1,20}://")
_BEFORE_A_URL = r"(?<=[\s|;,^])(?=https?://)"
# An address may hold any separator, and a file's name a comma or a semicolon.
_BETWEEN_URLS = re.compile(rf"{_BEFORE_A_URL}|[\r\n]")
_BETWEEN_PATHS = re.compile(
    rf"{_BEFORE_A_URL}|[\r\n|]|(?:(?<=\.[a-z]\w\w)|(?<=\.[a-z]\w\w\w)) ?[;,]", re.IGNORECASE
)
_SEPARATORS = " \t\r\n\xa0|;,^"
_QUOTED = re.compile(r""""([^"]+)"|'([^']+)'""")
_IIIF = re.compile(r"iiif|/manifests?\b|/info\.json", re.IGNORECASE)
_LONGEST_CELL = 100_000


def names_in(cell: str, folder: Path) -> list[str]:
    """The paths and URLs in a cell, with those that are named as a back or a detail last."""
    cell = cell.strip()[:_LONGEST_CELL]
    if cell.startswith(("['", '["', "[]")) and cell.endswith("]"):
        names = [double or single for double, single in _QUOTED.findall(cell)]
    else:
        names = (_BETWEEN_URLS if is_url(cell) else _BETWEEN_PATHS).split(cell)
        if len(names) > 1 and os.path.lexists(folder / cell):
            return [cell]
    found = filter(None, (name.strip(_SEPARATORS) for name in names))
    return sorted(found, key=lambda name: is_other_view(name_of_file(name)))


def is_url(name: str) -> bool:
    return bool(_URL.match(name))


def looks_like_a_picture(name: str) -> bool:
    """By its text alone, as against the address of a web page."""
    if is_url(name) and _IIIF.search(name):
        return True
    suffix = "." + name_of_file(name).rpartition(".")[2].lower()
    return "." in name and suffix in PICTURE_SUFFIXES and "/wiki/File:" not in name


def located(name: str, folder: Path, finder: FileFinder) -> Path | Link | DataError:
    """A name as a link, or as a path from the folder with either kind of slash."""
    if is_url(name):
        return Link(name)
    try:
        return finder.on_disk(folder / name.replace("\\", "/"))
    except DataError as error:
        return error


def entry_of(subject: Subject, pictures: Sequence[Path | Link | DataError]) -> Entry:
    """Take the first at hand: beside a URL, an export often names a file on its own server."""
    first = pictures[0]
    chosen = next(filter(is_at_hand, pictures), first)
    return Entry(subject, chosen, first if first != chosen and isinstance(first, Path) else None)


def is_at_hand(picture: Path | Link | DataError) -> bool:
    return picture.is_file() if isinstance(picture, Path) else isinstance(picture, Link)


def name_of_file(name: str) -> str:
    path = name.partition("?")[0] if is_url(name) else name
    return re.split(r"[/\\]", path)[-1]
