"""Reading DATA: folders of pictures, manifests and feature tables."""

import argparse
import errno
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count, zip_longest
from pathlib import Path
from typing import Literal

from brushprint.bylines import BYLINE_COLUMNS, row_byline
from brushprint.errors import DataError
from brushprint.existence import exists, is_file
from brushprint.features.tight_frame import FEATURE_NAMES
from brushprint.headings import HEADINGS, headings
from brushprint.images import find_pictures
from brushprint.names import first_year, name_key, same_painter, slug
from brushprint.output import terminal_text
from brushprint.tables import Row, add_encoding_option, read_table

type Label = Literal["artist", "style"]
type MadeBy = Literal["hand", "machine", ""]
type Clues = tuple[tuple[str, str], ...]
THE_ARTIST = "*"
"""Whom a picture in `imitations/` imitates: the artist being trained."""

_ALONE = "work "
"""Begins the group of a work that has none. No `slug` holds a space."""
_IMITATION_FOLDERS = ("imitations", "imitation")
_MANIFESTS = ("manifest.csv", "manifest.xlsx")
_ARTIST_HEADINGS = frozenset(map(name_key, HEADINGS["artist"]))
_MADE_BY: dict[str, MadeBy] = {
    **dict.fromkeys(("hand", "handmade", "byhand", "human"), "hand"),
    **dict.fromkeys(("machine", "machinemade", "bymachine", "ai"), "machine"),
}
_KEPT_COLUMNS = ("kind", "source", "split")
_COLUMNS = {
    **headings("path", "imitates", "style", "group"),
    **BYLINE_COLUMNS,
    **headings("id", "title", "year", "catalogue", "made_by", *_KEPT_COLUMNS),
    **dict.fromkeys(FEATURE_NAMES, ()),
}


@dataclass(frozen=True)
class Work:
    name: str
    """For reports: a path within the DATA, or a table's row."""
    origin: str
    """The DATA that it came from, without the folders above."""
    group: str
    path: Path | None = None
    artist: str = ""
    style: str = ""
    imitates: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The manifest's `kind`, `source` and `split`, where it has them."""
    features: tuple[float, ...] | None = None
    """The 54 features of a table's row, which has no path."""
    title: str = ""
    year: int | None = None
    catalogue: str = ""
    """The work's number in a catalogue raisonné, such as "F612 JH1731"."""
    made_by: MadeBy = ""
    """How an imitation was made, where the data says."""
    clues: Clues = field(default=(), compare=False)
    """Other words that may say whose it is, each after its place: a subfolder, or a column."""


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data",
        metavar="DATA",
        nargs="+",
        type=Path,
        help="a folder with one subfolder for each label, or a list (CSV or .xlsx)",
    )
    add_encoding_option(parser)


def read_works(
    sources: Sequence[Path], label: Label = "artist", encoding: str = "utf-8"
) -> list[Work]:
    works: list[Work] = []
    numbers = count()
    for source in sources:
        if not exists(source):
            raise DataError(f"{source} does not exist. Give a folder of pictures or a list.")
        if source.is_dir():
            found = list(_read_folder(source, label, encoding, numbers))
        else:
            found = list(_read_list(source, label, encoding, numbers))
        if not found:
            raise DataError(f"{source} holds no works. Give a folder or a list that does.")
        works += found
    # A picture has one artist, but may stand on one row for each of several styles.
    return works if label == "style" else _without_repeats(works)


def _read_folder(
    folder: Path, label: Label, encoding: str, numbers: Iterator[int]
) -> Iterator[Work]:
    """The folder's pictures, labelled by its manifest, which knows groups, or else by subfolder."""
    files = {file: os.path.realpath(file) for file in _pictures_in(folder)}
    listed, clues = _read_manifest_in(folder, label, encoding, numbers)
    present = set(files.values())
    yield from (work for file, work in listed if file in present)

    artists = {file.relative_to(folder).parts[0] for file in files}
    is_artist = cache(lambda name: any(same_painter(name, artist) for artist in artists))
    unlisted = present.difference(file for file, _ in listed)
    for file in (file for file, real in files.items() if real in unlisted):
        inside = file.relative_to(folder)
        if len(inside.parts) == 1:
            raise DataError(
                f"{file} is in no {label}'s subfolder. Move it into one, "
                f"or give the folder that holds one subfolder for each {label}."
            )
        top, *deeper, _ = inside.parts
        work = partial(Work, inside.as_posix(), folder.resolve().name, _alone(numbers), file)
        ways = [_MADE_BY[key] for key in map(name_key, deeper) if key in _MADE_BY]
        imitation = partial(work, made_by=ways[0] if ways else "")
        if label == "style":
            yield work(style=top)
        elif name_key(top) in _IMITATION_FOLDERS:
            yield imitation(imitates=next(filter(is_artist, deeper), THE_ARTIST))
        elif any(name_key(name) in _IMITATION_FOLDERS for name in deeper):
            yield imitation(imitates=top)
        else:
            subfolders = tuple(("the subfolder", name) for name in deeper)
            yield work(artist=top, clues=subfolders + clues.get(files[file], ()))


def _pictures_in(folder: Path) -> list[Path]:
    """All of them: a model trained without an unreadable part would pass for the whole."""
    found = find_pictures([folder])
    for loop in filter(_is_link_loop, found.unreachable):
        print(terminal_text(f"{loop} is skipped: it is a link to itself."), file=sys.stderr)
    if lost := [f"  {at}: {why}" for at, why in found.unreachable.items() if not _is_link_loop(at)]:
        raise DataError(
            f"Part of {folder} cannot be read. Mend or remove it, and run the command again.\n"
            + "\n".join(lost)
        )
    return sorted(found.files)


def _is_link_loop(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        return error.errno == errno.ELOOP
    return False


def _read_manifest_in(
    folder: Path, label: Label, encoding: str, numbers: Iterator[int]
) -> tuple[list[tuple[str, Work]], dict[str, Clues]]:
    """By real path, the works that the manifest labels, or else what it says of each picture.

    A list without labels, of checksums say, leaves the labelling to the subfolders.
    """
    path = next((folder / name for name in _MANIFESTS if is_file(folder / name)), None)
    table = read_table(path, _COLUMNS, (), encoding, keep_others=True) if path else None
    if table is None or "path" not in table.columns:
        return [], {}
    if label not in table.columns:
        rows = (row for row in table.rows if row.text("path"))
        said = ((row.path("path"), [*row.others, ("made_by", row["made_by"])]) for row in rows)
        return [], {os.path.realpath(file): _clues(cells) for file, cells in said}
    works = _read_list(table.source, label, encoding, numbers)
    return [(os.path.realpath(work.path), work) for work in works if work.path], {}


def _read_list(path: Path, label: Label, encoding: str, numbers: Iterator[int]) -> Iterator[Work]:
    required = ["path", "style"] if label == "style" else [("path", FEATURE_NAMES[0])]
    table = read_table(path, _COLUMNS, required, encoding, keep_others=True)
    absent = [name for name in ("artist", *FEATURE_NAMES) if name not in table.columns]
    is_feature_table = label == "artist" and not absent
    if not is_feature_table and "path" not in table.columns:
        raise DataError(
            f"{path} lacks the columns {', '.join(absent)}. "
            "A feature table needs `artist` and all 54 features."
        )
    origin = f"{path.resolve().parent.name}/{path.name}"
    for index, row in enumerate(table.rows):
        if label in table.columns:
            _check_label(row, label)
        picture = None if is_feature_table else row.path("path")
        yield Work(
            name=_name(picture, path) if picture else _row_name(row, index),
            origin=origin,
            group=slug(row.text("group")) or _alone(numbers),
            path=picture,
            artist=row_byline(row),
            style=row.text("style"),
            imitates=row.text("imitates"),
            columns={name: row.text(name) for name in _KEPT_COLUMNS if name in table.columns},
            features=tuple(map(row.number, FEATURE_NAMES)) if is_feature_table else None,
            title=row.text("title"),
            year=first_year(row["year"]),
            catalogue=row.text("catalogue"),
            made_by=_made_by(row),
            clues=_row_clues(row, picture),
        )


def _made_by(row: Row) -> MadeBy:
    said = name_key(row["made_by"]) if row.text("imitates") else ""
    if said and said not in _MADE_BY:
        raise DataError(
            f"{row.where}: made_by is {row.text('made_by')[:100]!r}. "
            "Write hand or machine, or leave it blank."
        )
    return _MADE_BY.get(said, "")


def _row_clues(row: Row, picture: Path | None) -> Clues:
    """A second column of artists, or all that the list says if there is no first."""
    if "artist" in row.table.columns:
        return _clues(cell for cell in row.others if name_key(cell[0]) in _ARTIST_HEADINGS)
    # The folders that the list shares with its pictures may bear the name of the whole project.
    shared = row.table.source.absolute().parts
    pairs = zip_longest(picture.absolute().parts if picture else (), shared, fillvalue="")
    steps = [step for step, common in pairs if step != common]
    cells = [cell for cell in row.cells.items() if cell[0] != "path"]
    said = _clues([*row.others, *cells, *(("path", step) for step in steps)])
    return (*said, ("the list's name", row.table.source.stem))


def _clues(cells: Iterable[tuple[str, str]]) -> Clues:
    return tuple((f"the column {heading!r}", text) for heading, text in cells if text.strip())


def _alone(numbers: Iterator[int]) -> str:
    return f"{_ALONE}{next(numbers):09}"


def _check_label(row: Row, label: Label) -> None:
    """An unlabelled work may be the artist's own, so it must not pass for a rival."""
    if label == "style":
        if not row.text("style"):
            raise DataError(f"{row.where} has no style. Fill it in, or remove the row.")
    elif bool(row.text("artist")) == bool(row.text("imitates")):
        raise DataError(
            f"{row.where} must name either its `artist` or, with a blank artist, "
            "whom it `imitates`. Fill in one of the two, or remove the row."
        )


def _name(picture: Path, manifest: Path) -> str:
    within = manifest.parent.absolute()
    inside = picture.absolute().is_relative_to(within)
    return picture.absolute().relative_to(within).as_posix() if inside else picture.name


def _row_name(row: Row, index: int) -> str:
    return row.text("id") or Path(row.text("path")).name or f"row {index + 1}"


def _without_repeats(works: Sequence[Work]) -> list[Work]:
    """Keep one row for each picture file, provided that its rows agree."""

    def agree(first: Work, second: Work) -> bool:
        groups = {"" if it.group.startswith(_ALONE) else it.group for it in (first, second)}
        names = [(first.artist, second.artist), (first.imitates, second.imitates)]
        return len(groups) == 1 and all(a == b or same_painter(a, b) for a, b in names)

    kept: dict[str | int, Work] = {}
    for number, work in enumerate(works):
        first = kept.setdefault(os.path.realpath(work.path) if work.path else number, work)
        if not agree(first, work):
            raise DataError(
                f"{work.path} is listed more than once, with different labels or groups. "
                "Keep the row that is right."
            )
    return list(kept.values())
