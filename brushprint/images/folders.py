"""Finding the pictures in folders."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from brushprint.images.content import cannot_be_read
from brushprint.images.formats import SIGNATURE_BYTES, format_of

_READ = (
    "jpg jpeg jpe jfif mpo png tif tiff ptif btf jp2 jpx jpf j2k j2c webp avif heic heif hif bmp"
)
_NOT_READ = "gif psd psb jxl exr tga dng cr2 cr3 nef arw raf orf rw2 iiq 3fr"
PICTURE_SUFFIXES = {f".{suffix}" for suffix in f"{_READ} {_NOT_READ}".split()}
SYSTEM_FOLDERS = {"__MACOSX", "@eaDir", "$RECYCLE.BIN", "lost+found", "System Volume Information"}


@dataclass(frozen=True)
class FoundPictures:
    files: list[Path]
    unreachable: dict[Path, str]
    """Paths that could not be looked into, each with the cause. Pictures may still lie there."""


def find_pictures(paths: Iterable[str | os.PathLike[str]]) -> FoundPictures:
    """The files named, and the pictures at any depth in the folders named, in sorted order.

    A file counts as a picture by its name or by its content, so that one which is damaged,
    misnamed or in another format is reported when it is opened. Hidden files are left out.
    """
    items = [item for path in paths for item in _walk(Path(path))]
    return FoundPictures(
        [path for path, error in items if error is None],
        {path: cannot_be_read(error) for path, error in items if error},
    )


def picture_files(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """As `find_pictures`, with each unreachable path in its place. Opening it names the cause."""
    return [path for top in paths for path, _ in _walk(Path(top))]


def _walk(top: Path) -> Iterator[tuple[Path, OSError | None]]:
    waiting: list[tuple[Path, frozenset[Path]]] = [(top, frozenset())]
    while waiting:
        path, ancestors = waiting.pop()
        try:
            mode = path.stat().st_mode
            if not stat.S_ISDIR(mode):
                # Opening a pipe or a device that nobody named could wait for ever.
                if path is top or (stat.S_ISREG(mode) and _is_picture(path)):
                    yield path, None
            elif (real := path.resolve()) not in ancestors:  # A link may lead back up the tree.
                inside = sorted(filter(_is_visible, path.iterdir()), reverse=True)
                lineage = ancestors | {real}
                waiting += [(each, lineage) for each in inside]
        except OSError as error:
            yield path, error


def _is_visible(path: Path) -> bool:
    return not path.name.startswith(".") and path.name not in SYSTEM_FOLDERS


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES or _starts_like_a_picture(path)


def _starts_like_a_picture(path: Path) -> bool:
    if path.suffix.lower() == ".thm":  # A camera's thumbnail sidecar.
        return False
    try:
        with path.open("rb") as file:
            return format_of(file.read(SIGNATURE_BYTES)) is not None
    except OSError:
        return True  # It may be a picture; opening it will name the cause.
