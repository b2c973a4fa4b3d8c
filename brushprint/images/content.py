"""A picture file's bytes: held in memory if they are few, and otherwise read where they lie."""

import hashlib
import io
import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any

from brushprint.errors import PictureError
from brushprint.images.limits import limits

type Reader = Callable[[int, int], bytes]
"""Up to a number of bytes, given second, from an offset."""

_SMALL = 16 * 1024**2


class Content:
    def __init__(self, source: str | os.PathLike[str] | bytes | IO[bytes]) -> None:
        if isinstance(source, str | os.PathLike):
            file = _open(Path(source))
            release = weakref.finalize(self, file.close)
        else:
            file, release = _seekable(source), None
        file.seek(0, os.SEEK_END)
        self.size = file.tell()
        limits().check_bytes(self.size)
        if self.size <= _SMALL:
            file.seek(0)
            file = io.BytesIO(file.read())
            if release:
                release()
        self._file = file
        self._lock = threading.Lock()
        self._digest: Future[str] | None = None

    def read(self, offset: int, count: int) -> bytes:
        """Up to `count` bytes. Safe from several threads."""
        with self._lock:
            self._file.seek(min(offset, self.size))
            return self._file.read(max(0, min(count, self.size - offset)))

    def open(self) -> IO[bytes]:
        """The content as a file with a position of its own."""
        return io.BufferedReader(_Cursor(self))

    def hash_in_background(self) -> None:
        """Hashing a master takes as long as decoding it, so the two run side by side."""
        if self._digest is None and self.size > _SMALL:
            worker = ThreadPoolExecutor(1)
            self._digest = worker.submit(self._hash)
            worker.shutdown(wait=False)

    def sha256(self) -> str:
        return self._digest.result() if self._digest else self._hash()

    def _hash(self) -> str:
        digest, step = hashlib.sha256(), 1024**2
        for offset in range(0, self.size, step):
            digest.update(self.read(offset, step))
        return digest.hexdigest()


class _Cursor(io.RawIOBase):
    def __init__(self, content: Content) -> None:
        self._content = content
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._content.size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        chunk = self._content.read(self._position, len(buffer))
        buffer[: len(chunk)] = chunk
        self._position += len(chunk)
        return len(chunk)


def reader_of(data: bytes) -> Reader:
    return lambda offset, count: data[offset : offset + max(0, count)]


def cannot_be_read(error: OSError) -> str:
    return f"The file or folder cannot be read: {error.strerror}. Check its path and permissions."


def _open(path: Path) -> IO[bytes]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise PictureError(cannot_be_read(error)) from error
    if file.seekable():
        return file
    with file:
        return _seekable(file)


def _seekable(source: bytes | IO[bytes]) -> IO[bytes]:
    if isinstance(source, bytes | bytearray | memoryview):
        return io.BytesIO(source)
    return source if source.seekable() else io.BytesIO(source.read(limits().max_bytes + 1))
