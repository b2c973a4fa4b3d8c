"""A collection system's CSV or Excel export as entries."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from brushprint.bylines import BYLINE_COLUMNS, row_byline
from brushprint.catalog.readers.pictures import (
    entry_of,
    is_at_hand,
    is_url,
    located,
    looks_like_a_picture,
    name_of_file,
    names_in,
)
from brushprint.catalog.readers.source import Source
from brushprint.catalog.subject import Entry, Subject
from brushprint.catalog.views import is_other_view
from brushprint.columns import MissingColumnError
from brushprint.errors import DataError
from brushprint.fetch.iiif.lighting import is_technical
from brushprint.headings import headings
from brushprint.tables import Row, Table, read_table

_PICTURE_COLUMNS = ("image_file", "image_url", "link", "thumbnail")
_COLUMNS = headings("id", "object_number", "title", "attribution", "view") | BYLINE_COLUMNS
_OPTIONS = {
    **{column: f"--{column}-column" for column in ("id", "title", "artist", "image")},
    **dict.fromkeys(_PICTURE_COLUMNS, "--image-column"),
}
_SAMPLE_ROWS = 2000


def read_export(source: Source) -> list[Entry] | None:
    if source.path is None or source.document is not None:
        return None
    rows = _table(source.path, source).rows
    # Beside a column of pictures' URLs, one that is headed URL is for the objects' web pages.
    has_pages = any(any(map(is_url, _names(row, "image_url", "thumbnail"))) for row in rows)
    return [_entry(row, _picture_names(row, has_pages)) for row in rows]


def _table(path: Path, source: Source) -> Table:
    """Where no known heading leads to pictures, the cells may show which column does."""
    named, encoding = source.named_columns, source.encoding
    try:
        table = _read(path, encoding, named)
    except MissingColumnError as error:
        if error.columns != _PICTURE_COLUMNS or not (found := _picture_column(path, encoding)):
            raise
    else:
        if "image" in named or any(map(_has_full_picture, table.rows)):
            return table
        if not (found := _picture_column(path, encoding)):
            return table
    return _read(path, encoding, {**named, "image_file": found})


def _read(path: Path, encoding: str, named: Mapping[str, str]) -> Table:
    pictures = {} if "image" in named else headings(*_PICTURE_COLUMNS)
    columns = _COLUMNS | pictures
    required: list[str | tuple[str, ...]] = ["id", tuple(pictures) or "image"]
    repeatable = {*columns} - {"id"}
    return read_table(
        path, columns, required, encoding, named=named, options=_OPTIONS, repeatable=repeatable
    )


def _has_full_picture(row: Row) -> bool:
    return any(
        looks_like_a_picture(name) or is_at_hand(located(name, row.table.folder, row.table.finder))
        for name in _names(row, "image_file", "image_url")
    ) or any(map(looks_like_a_picture, _names(row, "link")))


def _picture_column(path: Path, encoding: str) -> str:
    """The heading of the one other column whose cells mostly look like pictures, if any."""
    known = _COLUMNS | headings("thumbnail")
    table = read_table(
        path, known, (), encoding, repeatable=known, keep_others=True, rows=_SAMPLE_ROWS
    )
    votes: dict[str, int] = defaultdict(int)
    for row in table.rows:
        for heading, cell in row.others:
            if heading.strip() and (names := names_in(cell, table.folder)):
                votes[heading] += 1 if looks_like_a_picture(names[0]) else -1
    found = [heading for heading, count in votes.items() if count > 0]
    if len(found) > 1:
        raise DataError(
            f"{path} seems to name pictures under {' and '.join(map(repr, found))}. "
            "Choose one of these with --image-column."
        )
    return found[0] if found else ""


def _entry(row: Row, names: list[str]) -> Entry:
    number, view = _first(row, "object_number"), _first(row, "view")
    id = row["id"] if row.text("id") else number
    subject = Subject(
        id,
        " – ".join(filter(None, [_first(row, "title"), view if is_other_view(view) else ""])),
        "" if number == id.strip() else number,
        attributed_to=row_byline(row),
        is_named_by_id=True,
    )
    if not id:
        return Entry(subject, DataError(f"Line {row.line} has no id. Give the object one."))
    if is_technical(view):
        reason = f"The picture is a technical image ({view}). Give a photograph in ordinary light."
        return Entry(subject, DataError(reason))
    if not names:
        reason = (
            "The object has no picture. Give a path or an image URL, or name the column that "
            "holds them with --image-column."
        )
        return Entry(subject, DataError(reason))
    return entry_of(subject, [located(name, row.table.folder, row.table.finder) for name in names])


def _picture_names(row: Row, has_pages: bool) -> list[str]:
    """Best first. A back or an X-ray never stands in for a front that is absent."""
    links = [name for name in _names(row, "link") if not has_pages or looks_like_a_picture(name)]
    names = [*_names(row, "image", "image_file", "image_url"), *links, *_names(row, "thumbnail")]
    fronts = [name for name in names if not is_other_view(name_of_file(name))]
    return fronts if fronts[:1] == names[:1] else names


def _names(row: Row, *columns: str) -> list[str]:
    cells = (cell for column in columns for cell in row.every(column))
    return [name for cell in cells for name in names_in(cell, row.table.folder)]


def _first(row: Row, column: str) -> str:
    return next(filter(None, row.numbered(column)), "")
