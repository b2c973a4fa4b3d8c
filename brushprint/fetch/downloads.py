"""All that is fetched for one object, spooled to disk under one limit of bytes and of time."""

import hashlib
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack
from typing import IO

import httpx2 as httpx

from brushprint.errors import DataError, FetchError, PictureTooLargeError
from brushprint.fetch.credentials import without_credentials
from brushprint.fetch.documents import Node, first_character, read_document
from brushprint.fetch.fetcher import Fetcher, RefusedError, TransientError

BACKOFF_SECONDS = (0.5, 1.0, 2.0)
_STAMPED_DOWNLOADS = 3
"""Enough for a manifest, an info.json and the picture or its first tile. A longer way to the
picture is stamped whole."""
_JPEG_START = b"\xff\xd8"


class Downloads(ExitStack):
    """Files from `get` live until this context ends."""

    def __init__(self, fetcher: Fetcher, max_bytes: int, seconds: float) -> None:
        super().__init__()
        self._fetcher = fetcher
        self._max_bytes = self._bytes_left = max_bytes
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        self._has_a_picture = False
        self.stamps: dict[str, str] = {}
        """For each URL, less its credentials, a mark that changes when its content does."""

    def get(self, url: str, accept: str = "*/*") -> IO[bytes]:
        for pause in BACKOFF_SECONDS:
            try:
                return self._attempt(url, accept)
            except TransientError as error:
                if not error.worth_retrying or time.monotonic() + pause >= self._deadline:
                    raise
            time.sleep(pause)
        return self._attempt(url, accept)

    def document(self, url: str, accept: str = "*/*") -> Node:
        file = self.get(url, accept)
        if first_character(file) == b"<":
            raise DataError(
                f"{url} is a web page or XML, where JSON was expected. Check the address. "
                "An export must be saved, and given as a file."
            )
        return read_document(file, url)

    def are_current(self, stamps: dict[str, str], fresh_urls: Iterable[str]) -> bool:
        """True if the servers confirm every stamp. `fresh_urls` have today's credentials."""
        signed = {without_credentials(url): url for url in fresh_urls}
        try:
            return bool(stamps) and all(
                self._still_has(signed.get(url, url), stamp) for url, stamp in stamps.items()
            )
        except FetchError:
            return False

    def _still_has(self, url: str, stamp: str) -> bool:
        if stamp.startswith("sha256 "):
            return _digest_stamp(self.get(url)) == stamp
        try:
            with self._fetcher.request("HEAD", url, self._deadline) as response:
                response.read()  # Nothing, but only then is the connection used again.
        except RefusedError:
            # A signature often holds for GET alone. The body stays unread.
            with self._fetcher.request("GET", url, self._deadline) as response:
                pass
        return stamp in (_validator(response), _length_stamp(response))

    def _attempt(self, url: str, accept: str) -> IO[bytes]:
        with self._fetcher.request("GET", url, self._deadline, accept) as response:
            self._require_room(url, int(response.headers.get("Content-Length", 0)))
            file = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            for chunk in response.iter_bytes():
                self._require_room(url, file.tell() + len(chunk))
                if time.monotonic() > self._deadline:
                    raise FetchError(
                        f"{url} did not arrive within {self._seconds:g} seconds. Try again later."
                    )
                file.write(chunk)
        self._bytes_left -= file.tell()
        if len(self.stamps) < _STAMPED_DOWNLOADS or not self._has_a_picture:
            self.stamps[without_credentials(url)] = _stamp(response, file)
        file.seek(0)
        self._has_a_picture |= first_character(file) not in (b"{", b"<")
        return file

    def _require_room(self, url: str, size: int) -> None:
        if size > self._bytes_left:
            raise PictureTooLargeError(
                f"{url} takes the download past the limit of {self._max_bytes:,} bytes. "
                "Point to a smaller copy, or raise BRUSHPRINT_MAX_BYTES."
            )


def _stamp(response: httpx.Response, file: IO[bytes]) -> str:
    file.seek(0)
    # Any edit is all but sure to change a JPEG's length. Other files may keep theirs.
    length = _length_stamp(response) if file.read(2) == _JPEG_START else ""
    return _validator(response) or length or _digest_stamp(file)


def _validator(response: httpx.Response) -> str:
    return str(response.headers.get("ETag") or response.headers.get("Last-Modified", ""))


def _length_stamp(response: httpx.Response) -> str:
    length = response.headers.get("Content-Length")
    return f"length {length}" if length else ""


def _digest_stamp(file: IO[bytes]) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    while chunk := file.read(2**20):
        digest.update(chunk)
    return f"sha256 {digest.hexdigest()}"
