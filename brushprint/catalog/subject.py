"""An object of a catalogue, and where its picture is."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from brushprint.errors import DataError


@dataclass(frozen=True)
class Canvas:
    """A IIIF canvas, and the part of it that the picture covers, in the canvas's own units.

    The size is 0 where the manifest gives none.
    """

    id: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Subject:
    """What an assessment is about."""

    id: str
    title: str = ""
    object_number: str = ""
    """The museum's number, where `id` is a URI."""
    record: str = ""
    """The URI of the museum's own Linked Art record."""
    canvas: Canvas | None = None
    repeat: int = 0
    """How many earlier objects of the catalogue have the same id."""

    @property
    def name(self) -> str:
        """A name for files and URIs that is safe anywhere, and that no other id shares."""
        words = re.findall("[a-z0-9]+", (self.object_number or self.id).lower())
        digest = hashlib.sha256(f"{self.repeat} {self.id}".encode()).hexdigest()
        return f"{'-'.join(words)[-48:].lstrip('-') or 'object'}-{digest[:16]}"


@dataclass(frozen=True)
class Link:
    """A picture on the web. It is never taken for a path."""

    url: str
    service: str = ""
    """The base URI of its IIIF image service."""
    unlabelled_choice: bool = False
    """It is one of several exposures, and no label says that it shows visible light."""


@dataclass(frozen=True)
class Entry:
    subject: Subject
    image: Path | Link | DataError
    """Where the picture is, or why there is none."""
