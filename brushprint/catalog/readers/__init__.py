"""From whatever the user names to the list of objects."""

from collections.abc import Callable

from brushprint.catalog.readers.export import read_export
from brushprint.catalog.readers.iiif import read_iiif
from brushprint.catalog.readers.lido import read_lido
from brushprint.catalog.readers.linked_art import read_linked_art
from brushprint.catalog.readers.source import Source
from brushprint.catalog.subject import Entry
from brushprint.errors import DataError
from brushprint.fetch.credentials import hiding_credentials

READERS: dict[str, Callable[[Source], list[Entry] | None]] = {
    "LIDO XML": read_lido,
    "a IIIF manifest or collection": read_iiif,
    "a Linked Art object": read_linked_art,
    "a CSV or Excel export": read_export,
}
"""Tried in order. A reader answers None to a source that is not in its format."""


def read_entries(source: Source) -> list[Entry]:
    with hiding_credentials():
        for read in READERS.values():
            if entries := read(source):
                return entries
            if entries is not None:
                raise DataError(
                    f"{source.address} lists no object. Check that it is the right catalogue."
                )
        raise DataError(
            f"{source.address} is in no known format. Give one of these: {'; '.join(READERS)}."
        )
