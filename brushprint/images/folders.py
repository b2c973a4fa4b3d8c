"""Finding the pictures in folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from brushprint.images.formats import SIGNATURE_BYTES, format_of

_READ = (
    "jpg jpeg jpe jfif mpo png tif tiff ptif btf jp2 jpx jpf j2k j2c webp avif heic heif hif bmp"
)
_NOT_READ = "gif psd psb jxl exr tga dng cr2 cr3 nef arw raf orf rw2 iiq 3fr"
_PICTURE_SUFFIXES = {f".{suffix}" for suffix in f"{_READ} {_NOT_READ}".split()}
_SYSTEM_FOLDERS = {"__MACOSX", "@eaDir", "$RECYCLE.BIN", "lost+found", "System Volume Information"}


def picture_files(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The files named, and the pictures at any depth in the folders named, in sorted order.

    A file counts as a picture by its name or by its content, so that one which is damaged,
    misnamed or in another format is reported when it is opened. Hidden files are left out.
    """
    found: list[Path] = []
    for path in map(Path, paths):
        found += _walk(path, frozenset()) if path.is_dir() else [path]
    return found


def _walk(folder: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    real = folder.resolve()
    if real in ancestors:  # A link leads back up the tree.
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name in _SYSTEM_FOLDERS:
            continue
        if path.is_dir():
            yield from _walk(path, ancestors | {real})
        elif path.suffix.lower() in _PICTURE_SUFFIXES or _starts_like_a_picture(path):
            yield path


def _starts_like_a_picture(path: Path) -> bool:
    if not path.is_file() or path.suffix.lower() == ".thm":  # A camera's thumbnail sidecar.
        return False
    try:
        with path.open("rb") as file:
            return format_of(file.read(SIGNATURE_BYTES)) is not None
    except OSError:
        return True  # It may be a picture; opening it will name the cause.
