"""A collection system's CSV export as entries."""

import os
import re
from pathlib import Path

from brushprint.catalog.subject import Entry, Link, Subject
from brushprint.errors import DataError
from brushprint.tables import Row, read_table

COLUMN_NAMES = {
    "id": [
        *("id", "object number", "object no", "accession number", "accession no"),
        *("inventory number", "inventory no", "object id", "identifier", "objectnummer"),
        *("inventarnummer", "numéro d'inventaire", "ref"),
    ],
    "title": ["title", "object title", "primary title", "titel", "titre", "name", "label"],
    "path": ["path", "image path", "file path", "image file", "file", "file name"],
    "image": [
        *("image url", "image", "iiif url", "iiif", "iiif manifest", "manifest url", "manifest"),
        *("primary image", "primary image url", "image link", "picture", "media", "url"),
    ],
}
"""Best first. Either of `path` and `image` may hold a path or a URL."""
_URL = re.compile(r"[A-Za-z][\w+.-]+://")


def export_entries(path: Path, named: dict[str, str], encoding: str) -> list[Entry]:
    """`named` holds the headers that the user gave for `id`, `title` and `image`."""
    # A named column goes under its own header, so that no common name can stand in for it.
    columns = {role: names for role, names in COLUMN_NAMES.items() if role not in named}
    if "image" in named:
        del columns["path"]
    columns |= {header: [header] for header in named.values()}
    id_column, title_column = named.get("id", "id"), named.get("title", "title")
    image_columns = (named["image"],) if "image" in named else ("path", "image")
    table = read_table(path, columns, [id_column, image_columns, *named.values()], encoding)
    return [
        Entry(
            Subject(row[id_column], row.text(title_column)), _image(row, id_column, image_columns)
        )
        for row in table.rows
    ]


def _image(row: Row, id_column: str, columns: tuple[str, ...]) -> Path | Link | DataError:
    if not row.text(id_column):
        return DataError(f"Line {row.line} has no id. Give the object one.")
    images = [
        Link(row.text(column)) if _URL.match(row.text(column)) else row.path(column)
        for column in filter(row.text, columns)
    ]
    if not images:
        return DataError("The object has no picture. Give a path or an image URL.")
    # Beside its URL, an export often names a file that lies on the museum's own server.
    at_hand = (image for image in images if isinstance(image, Link) or os.path.isfile(image))  # noqa: PTH113
    return next(at_hand, images[0])
