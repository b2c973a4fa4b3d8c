"""The file or URL that the user named, as every reader gets it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from brushprint.errors import DataError, PictureTooLargeError
from brushprint.fetch.documents import (
    MAX_DOCUMENT_BYTES,
    Node,
    first_character,
    read_document,
    too_long,
)
from brushprint.fetch.downloads import Downloads
from brushprint.fetch.fetcher import Fetcher
from brushprint.fetch.linked_art.terms import MEDIA_TYPE
from brushprint.fetch.links import is_web_address

_SECONDS_PER_DOCUMENT = 300
_ANY_DOCUMENT = f"{MEDIA_TYPE}, application/ld+json;q=0.9, application/json;q=0.8, */*;q=0.1"
"""A Linked Art server sends its web page to a client that does not ask for the record."""


@dataclass(frozen=True)
class Source:
    address: str
    fetcher: Fetcher
    named_columns: dict[str, str] = field(default_factory=dict)
    """The headings that the user gave for `id`, `title`, `image` and `artist`."""
    encoding: str = "utf-8"

    @property
    def path(self) -> Path | None:
        """None for a URL."""
        return None if is_web_address(self.address.lower()) else Path(self.address)

    @cached_property
    def document(self) -> Node | None:
        """Its JSON; None for a file of another kind."""
        if (path := self.path) is None:
            return self.fetch(self.address, _ANY_DOCUMENT)
        if not path.is_file():
            raise DataError(
                f"There is no file {self.address} here. Give a CSV, Excel or LIDO export, or a "
                "IIIF or Linked Art file or URL."
            )
        with path.open("rb") as file:
            is_json = path.suffix.lower() == ".json" or first_character(file) == b"{"
            return read_document(file, self.address) if is_json else None

    def fetch(self, url: str, accept: str = "*/*") -> Node:
        """Another JSON document, to which this one refers."""
        with Downloads(self.fetcher, MAX_DOCUMENT_BYTES, _SECONDS_PER_DOCUMENT) as downloads:
            try:
                return downloads.document(url, accept)
            except PictureTooLargeError:
                raise too_long(url) from None
