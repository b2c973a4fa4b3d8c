"""Adding pictures to an index, captioning them and taking them out."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

import apsw
import numpy as np

from brushprint.arrays import Vector
from brushprint.images import READING_REVISION
from brushprint.search.captions import Caption, set_terms
from brushprint.search.vectors import joined

LIKELY = 0.25
"""From this score up, a style's pictures are also kept in order, so its best are found exactly."""
OUTDATED = 0
"""The reading revision of an entry whose style scores are an earlier model's."""


@dataclass(frozen=True)
class Stamp:
    version: str
    """Changes whenever the file does."""
    inode: str
    """Stays the same when the file is moved, and not when it is copied."""


@dataclass(frozen=True)
class Entry:
    path: Path
    stamp: Stamp
    embedding: Vector
    styles: Vector
    """In the order of the header's `styles`."""
    thumbnail: bytes


@dataclass(frozen=True)
class Stored:
    """What the index knows of an entry's file."""

    stamp: Stamp
    reading_revision: int
    fingerprint: bytes
    unchecked_since: int | None
    """For a file that is out of reach, the highest id in the index when it was first missed.

    It is 0 if no other entry can show that the file was deleted.
    """

    def is_current(self, stamp: Stamp) -> bool:
        return self.stamp.version == stamp.version and self.reading_revision >= READING_REVISION


def as_path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def bounds_below(folder: bytes) -> tuple[bytes, bytes]:
    """Every stored path below the folder sorts between these two."""
    folder = folder.rstrip(os.sep.encode())
    return folder + os.sep.encode(), folder + bytes([ord(os.sep) + 1])


def file_title(path: Path) -> str:
    return os.fsencode(path.stem).decode(errors="replace")


def fingerprint_of(thumbnail: bytes) -> bytes:
    return hashlib.sha256(thumbnail).digest()


def all_paths(database: apsw.Connection) -> Iterator[str]:
    return (os.fsdecode(path) for (path,) in database.execute("SELECT path FROM entries"))


def stored(database: apsw.Connection, path: Path) -> Stored | None:
    row = database.execute(
        "SELECT stamp, inode, reading_revision, fingerprint, unchecked_since FROM entries "
        "WHERE path = ?",
        (bytes(path),),
    ).get
    return None if row is None else Stored(Stamp(*row[:2]), *row[2:])


def former_paths(database: apsw.Connection, entry: Entry) -> list[Path]:
    """Where this very file was indexed before. Format 1 kept no inodes, so there any will do."""
    rows = database.execute(
        "SELECT path FROM entries WHERE fingerprint = ? AND stamp = ? AND inode IN (?, '')",
        (fingerprint_of(entry.thumbnail), *astuple(entry.stamp)),
    )
    return [as_path(path) for (path,) in rows]


def file_of(database: apsw.Connection, id: int) -> tuple[Path, str]:
    """The entry's path, and the version of the file that was indexed."""
    path, version = database.execute("SELECT path, stamp FROM entries WHERE id = ?", (id,)).get
    return as_path(path), version


def thumbnail(database: apsw.Connection, id: int) -> bytes | None:
    jpeg: bytes | None = database.execute("SELECT jpeg FROM thumbnails WHERE id = ?", (id,)).get
    return jpeg


def add(database: apsw.Connection, entry: Entry, caption: Caption) -> None:
    """Add the entry, or replace the one at its path, which keeps its id."""
    id = _id(database, entry.path)
    remove(database, entry.path)
    id = database.execute(
        "INSERT INTO entries (id, path, fingerprint, stamp, title, tags) "
        "VALUES (?, ?, ?, '', '', '') RETURNING id",
        (id, bytes(entry.path), fingerprint_of(entry.thumbnail)),
    ).get
    confirm(database, entry.path, entry.stamp)
    vector = joined(entry.embedding, entry.styles).tobytes()
    database.execute("INSERT INTO vectors (rowid, vector) VALUES (?, ?)", (id, vector))
    database.execute("INSERT INTO thumbnails VALUES (?, ?)", (id, entry.thumbnail))
    likely = np.flatnonzero(entry.styles >= LIKELY).tolist()
    database.executemany(
        "INSERT INTO likely_styles VALUES (?, ?, ?)",
        [(id, style, float(entry.styles[style])) for style in likely],
    )
    set_caption(database, entry.path, caption)


def rename(database: apsw.Connection, old: Path, new: Path) -> None:
    database.execute("UPDATE entries SET path = ? WHERE path = ?", (bytes(new), bytes(old)))
    _index_terms(database, new)


def confirm(database: apsw.Connection, path: Path, stamp: Stamp) -> None:
    """The file, as it is read today, shows what its entry does."""
    database.execute(
        "UPDATE entries SET stamp = ?, inode = ?, reading_revision = ?, unchecked_since = NULL "
        "WHERE path = ?",
        (*astuple(stamp), READING_REVISION, bytes(path)),
    )


def mark_all_outdated(database: apsw.Connection) -> None:
    database.execute("UPDATE entries SET reading_revision = ?", (OUTDATED,))


def count_outdated(database: apsw.Connection) -> int:
    query = "SELECT count(*) FROM entries WHERE reading_revision = ?"
    return int(database.execute(query, (OUTDATED,)).get)


def mark_unchecked(
    database: apsw.Connection, paths: Iterable[Path], since: int | None = None
) -> None:
    database.executemany(
        "UPDATE entries SET unchecked_since = coalesce(?, (SELECT max(id) FROM entries)) "
        "WHERE path = ? AND unchecked_since IS NULL",
        ((since, bytes(path)) for path in paths),
    )


def set_caption(database: apsw.Connection, path: Path, caption: Caption) -> bool:
    """Whether there is such an entry and its caption was another."""
    lists = map(json.dumps, (caption.tags, caption.artists, caption.numbers))
    changed = database.execute(
        "UPDATE entries SET title = ?2, tags = ?3, artists = ?4, numbers = ?5 "
        "WHERE path = ?1 AND (title, tags, artists, numbers) != (?2, ?3, ?4, ?5) RETURNING id",
        (bytes(path), caption.title, *lists),
    ).get
    if changed is not None:
        _index_terms(database, path)
    return changed is not None


def remove(database: apsw.Connection, path: Path) -> bool:
    """Whether there was such an entry."""
    if (id := _id(database, path)) is not None:
        for table in ("entries", "thumbnails", "terms", "vectors"):
            database.execute(f"DELETE FROM {table} WHERE rowid = ?", (id,))
        database.execute("DELETE FROM likely_styles WHERE id = ?", (id,))
    return id is not None


def _index_terms(database: apsw.Connection, path: Path) -> None:
    query = "SELECT id, title, tags, artists, numbers FROM entries WHERE path = ?"
    if row := database.execute(query, (bytes(path),)).get:
        id, title, *lists = row
        set_terms(database, id, bytes(path), Caption(title, *map(json.loads, lists)))


def _id(database: apsw.Connection, path: Path) -> int | None:
    id: int | None = database.execute("SELECT id FROM entries WHERE path = ?", (bytes(path),)).get
    return id
