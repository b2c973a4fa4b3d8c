"""An object of a catalogue, and where its picture is."""

import hashlib
import re
from dataclasses import dataclass, replace
from pathlib import Path

from brushprint.errors import DataError
from brushprint.fetch.credentials import without_credentials
from brushprint.fetch.documents import storable
from brushprint.fetch.links import Canvas, Caption, Link


@dataclass(frozen=True)
class Subject:
    """What an assessment is about. It gets published, so its URLs lose their credentials."""

    id: str
    title: str = ""
    object_number: str = ""
    """The museum's number, where `id` is a URI."""
    record: str = ""
    """The URI of the museum's own Linked Art record."""
    canvas: Canvas | None = None
    repeat: int = 0
    """How many earlier objects of the catalogue have the same id."""
    attributed_to: str = ""
    """The catalogue's own attribution, with any "Workshop of". Several makers stand between `;`."""
    is_named_by_id: bool = False
    """An export's files are, so they keep their names when it gains a column for the number."""

    def __post_init__(self) -> None:
        for field, value in vars(self).items():
            if isinstance(value, str):
                object.__setattr__(self, field, publishable(value))
            elif isinstance(value, Canvas):
                object.__setattr__(self, field, replace(value, id=publishable(value.id)))

    @classmethod
    def of(cls, caption: Caption) -> Subject:
        return cls(
            caption.id,
            caption.title,
            caption.object_number,
            canvas=caption.canvas,
            attributed_to=caption.attributed_to,
        )

    @property
    def name(self) -> str:
        """A name for files and URIs that is safe anywhere, and that no other id shares."""
        known_by = self.id if self.is_named_by_id else self.object_number or self.id
        words = re.findall("[a-z0-9]+", known_by.lower())
        readable = "-".join(words)[-48:].lstrip("-") or "object"
        return f"{readable}-{id_digest(self.id, self.repeat)}"


class UnreachableError(DataError):
    """A picture, or a part of the catalogue, cannot be had now. It may well be there later."""


@dataclass(frozen=True)
class Entry:
    subject: Subject
    image: Path | Link | DataError
    """Where the picture is, or why there is none."""
    absent_file: Path | None = None
    """The file that would come before the link in `image`, if it were there."""
    part: str = ""
    """In a catalogue of several documents, the address of the one that lists the object.

    A document that cannot be read is one entry, whose `image` is an `UnreachableError`.
    """
    position: int = 0
    """Within the part."""


def publishable(text: str) -> str:
    return without_credentials(storable(text))


def id_digest(id: str, repeat: int) -> str:
    return hashlib.sha256(f"{repeat} {id}".encode()).hexdigest()[:16]
