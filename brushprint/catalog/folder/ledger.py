"""The folder's own list of the catalogue that it serves, and of the files that were written."""

import os
import re
from dataclasses import asdict, dataclass
from pathlib import Path

import msgspec

from brushprint.catalog.folder.progress import DAMAGE, VERSION, digest, read_json
from brushprint.catalog.subject import publishable
from brushprint.errors import OutputError
from brushprint.fetch.documents import Node

CATALOG = "catalog"
OBJECT_NAME = re.compile(r"[a-z0-9-]+-[0-9a-f]{16}")


@dataclass(frozen=True)
class Origin:
    """Where a catalogue was read from."""

    name: str
    digests: list[str]
    """Of its URL, or of its paths. The folder may be published, so the paths are not spelled."""

    @classmethod
    def of(cls, source: Path | str, folder: Path) -> Origin:
        if isinstance(source, str):
            return cls(publishable(source), [digest(publishable(source).encode())])
        # The way from the folder stays when both are moved, and the full path when the folder is.
        paths = [Path(os.path.abspath(source))]  # noqa: PTH100
        if paths[0].drive == folder.absolute().drive:
            paths.append(Path(os.path.relpath(source, folder)))
        return cls(publishable(source.name), [digest(os.fsencode(p.as_posix())) for p in paths])

    def is_same(self, other: Origin) -> bool:
        return not set(self.digests).isdisjoint(other.digests)


@dataclass(frozen=True)
class Ledger:
    """A file is entered before it is written, so a killed run leaves none that is not listed."""

    origin: Origin
    objects: list[str]
    """The names of the objects that may have files."""
    summaries: dict[str, list[str]]
    """For each file about the whole catalogue, the digests that it may have."""
    command: str = CATALOG

    def to_json(self) -> Node:
        return {"version": VERSION, **asdict(self)}


def read_ledger(path: Path) -> Ledger | None:
    """None if it is absent or damaged."""
    stored = read_json(path)
    try:
        if stored["version"] > VERSION:
            raise OutputError(
                f"{path.parent.parent} was written by a newer Brushprint. Upgrade, or choose "
                "another --out."
            )
        ledger = msgspec.convert(stored, Ledger)
        return ledger if all(map(OBJECT_NAME.fullmatch, ledger.objects)) else None
    except DAMAGE:
        return None
