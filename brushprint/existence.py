"""Whether a file is there, for callers that act on its absence.

`Path.exists` and `Path.is_file` also say no when the disk fails or a folder is locked. These raise
the `OSError` instead, so that a file out of reach is never taken for a deleted one.
"""

import errno
import stat
from pathlib import Path

_ABSENT = {errno.ENOENT, errno.ENOTDIR, errno.ELOOP}


def exists(path: Path) -> bool:
    return _mode(path) is not None


def is_file(path: Path) -> bool:
    return stat.S_ISREG(_mode(path) or 0)


def _mode(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except ValueError:  # No file's name holds a null character.
        return None
    except OSError as error:
        if error.errno in _ABSENT:
            return None
        raise
