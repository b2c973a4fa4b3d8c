"""Writing a file so that nothing is lost: no reader sees a part, and no user's file goes."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from brushprint.errors import OutputError

_PAGE_MARK = b'<p class="brand">Brushprint'
_MODEL_MARK = b"BRUSHPRINT "
_HEAD_BYTES = 1 << 16


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path beside `path`, and move it into place if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes | str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_model_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Only a model may be replaced by a model. A damaged one is known by its name."""
    head = _head_of_replaced(path, inputs)
    if head and not head.startswith(_MODEL_MARK) and path.resolve().suffix != ".brushprint":
        raise OutputError(f"{path} is no Brushprint model. Move it, or name another file.")


def check_page_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Only a page that Brushprint wrote may be replaced by a page."""
    head = _head_of_replaced(path, inputs)
    if head and _PAGE_MARK not in head:
        raise OutputError(
            f"The report would replace {path}, which Brushprint did not write. "
            "Move it, or give the output another name."
        )


def _head_of_replaced(path: Path, inputs: Iterable[Path]) -> bytes:
    """The first bytes of the file at `path`, if there is one, and it is no input by any link."""
    if not os.path.lexists(path):
        return b""
    if not path.is_file():
        raise OutputError(f"{path} is a folder, a device or a broken link. Name a file.")
    for source in inputs:
        with suppress(OSError, ValueError):  # The input will be reported when it is read.
            if path.samefile(source):
                raise OutputError(
                    f"{path} is one of this command's inputs, as {source}. "
                    "Give the output another name."
                )
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)
