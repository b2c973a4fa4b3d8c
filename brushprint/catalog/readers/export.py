"""A collection system's export as entries."""

import os
import re
from pathlib import Path

from brushprint.bylines import row_byline
from brushprint.catalog.readers.source import Source
from brushprint.catalog.subject import Entry, Subject
from brushprint.errors import DataError
from brushprint.fetch.links import Link
from brushprint.headings import headings
from brushprint.tables import Row, read_table

_PICTURE_COLUMNS = ("image_file", "image_url")
_URL = re.compile(r"[A-Za-z][\w+.-]+://")


def read_export(source: Source) -> list[Entry] | None:
    if source.path is None or source.document is not None:
        return None
    named = source.named_columns
    image_columns = ("image",) if "image" in named else _PICTURE_COLUMNS
    columns = headings("id", "title", "artist", "artist_prefix", "artist_suffix")
    columns |= {} if "image" in named else headings(*_PICTURE_COLUMNS)
    required: list[str | tuple[str, ...]] = ["id", image_columns]
    table = read_table(source.path, columns, required, source.encoding, named=named)
    return [_entry(row, image_columns) for row in table.rows]


def _entry(row: Row, image_columns: tuple[str, ...]) -> Entry:
    subject = Subject(row["id"], row.text("title"), attributed_to=row_byline(row))
    if not row.text("id"):
        return Entry(subject, DataError(f"Line {row.line} has no id. Give the object one."))
    images = [
        Link(row.text(column)) if _URL.match(row.text(column)) else row.path(column)
        for column in filter(row.text, image_columns)
    ]
    if not images:
        return Entry(subject, DataError("The object has no picture. Give a path or an image URL."))
    # Beside its URL, an export often names a file that lies on the museum's own server.
    at_hand = (image for image in images if isinstance(image, Link) or os.path.isfile(image))  # noqa: PTH113
    first, chosen = images[0], next(at_hand, images[0])
    return Entry(subject, chosen, first if first != chosen and isinstance(first, Path) else None)
