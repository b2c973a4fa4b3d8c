"""What is stored of each finished object."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import msgspec

from brushprint.catalog.subject import Subject, publishable
from brushprint.existence import is_file
from brushprint.fetch.documents import Node
from brushprint.fetch.links import Link
from brushprint.file_names import folded
from brushprint.files import sha256_of

VERSION = 2
DAMAGE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What reading a stored file raises if it is not as it was written."""


class OfPicture(Protocol):
    """A dataclass of whatever a command finds in one picture."""

    @property
    def sha256(self) -> str: ...


@dataclass(frozen=True)
class Progress[Found: OfPicture]:
    subject: Subject
    assessment: Found
    style_model: str
    """Its id; empty if the styles were left out."""
    reading_revision: int
    thumbnail: str
    """Its digest, which tells whether a later reading of the picture sees the same."""
    stamps: dict[str, str]
    place: str = ""
    """As `place_of` gives it; empty if it is not known."""
    part: str = ""
    position: int = 0

    def to_json(self) -> Node:
        return {"version": VERSION, **msgspec.to_builtins(self)}


def place_of(image: Path | Link) -> str:
    """Which picture the catalogue names, wherever its share is mounted and however it is signed."""
    names = [folded(image.name)] if isinstance(image, Path) else [image.url, image.service]
    return digest(" ".join(map(publishable, names)).encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digest(path: Path) -> str:
    """Empty if there is no file that can be read."""
    with suppress(OSError):
        if is_file(path):
            return sha256_of(path)
    return ""


def json_bytes(document: Node) -> bytes:
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode(errors="replace")


def read_json(path: Path) -> Any:
    """None if the file is absent or holds no JSON."""
    try:
        return json.loads(path.read_bytes()) if is_file(path) else None
    except DAMAGE:
        return None
