"""Telling a file that was deleted from one that is out of reach.

A file is missing in both cases, and an empty mount point looks like any emptied folder. So a file
counts as deleted only while its folder still holds another picture from the same time.
"""

import errno
import stat
from pathlib import Path

import apsw

from brushprint.search.entries import Stamp, as_path, bounds_below


def stamp_of(path: Path) -> Stamp:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not an ordinary file")
    return Stamp(f"{status.st_size} {status.st_mtime_ns}", str(status.st_ino))


def is_unchanged(path: Path, version: str) -> bool:
    """Raises `OSError` if the file cannot be read."""
    stamp = stamp_of(path)
    path.open("rb").close()
    return stamp.version == version


def is_missing(path: Path) -> bool:
    """Nothing has that name. A link that leads nowhere is not missing: its disk may come back."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


def holds_a_picture(database: apsw.Connection, folder: Path, last_id: int) -> bool:
    """Whether an entry up to `last_id` is still there, at any depth.

    Later ones prove nothing: they may have been saved into the mount point while it was empty.
    """
    if not folder.is_dir():
        return False
    rows = database.execute(
        "SELECT path FROM entries WHERE path > ? AND path < ? AND +id <= ?",
        (*bounds_below(bytes(folder)), last_id),
    )
    found = any(as_path(path).is_file() for (path,) in rows)
    rows.close()
    return found


def place_of(path: Path) -> Path:
    """The folder to name for a file out of reach: its own, or the highest absent one above."""
    folder = path.parent
    while folder != folder.parent and not folder.parent.is_dir():
        folder = folder.parent
    return folder
