"""Uploaded pictures, in files with no name: even a killed worker leaves nothing behind."""

import contextlib
import errno
import tempfile
from collections.abc import Iterator
from typing import IO

import multipart
from flask import g, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from brushprint.images import limits
from service import body, metrics
from service.problems import InsufficientStorage
from service.runtime import runtime

FIELD = "image"
_HOW = f"Send the picture as the body, or as the multipart field `{FIELD}`."
_MULTIPART_OVERHEAD = 1 << 20
_OTHER_FIELDS = 100


def uploaded_file() -> IO[bytes]:
    files = uploaded_files()
    if len(files) > 1:
        raise BadRequest(f"There are {len(files)} pictures. Send one, or use /v1/score/batch.")
    return files[0]


def uploaded_files() -> list[IO[bytes]]:
    """The raw body, whatever its Content-Type says, or else each multipart field `image`."""
    runtime().queue.require_room()
    boundary = request.mimetype_params.get("boundary")
    with metrics.STAGE_SECONDS.labels("upload").time(), needing_disk():
        if request.mimetype == "multipart/form-data" and boundary:
            files = _spool_parts(boundary)
        else:
            files = _spool_body()
        for file in files:
            file.seek(0)
    if not files:
        raise BadRequest(f"The request holds no picture. {_HOW}")
    return files


@contextlib.contextmanager
def needing_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.ENOENT}:
            raise
        raise InsufficientStorage(
            f"The service cannot store uploads: its disk is full or read-only ({error.strerror})."
            " Try again later; its operator should free space, or set TMPDIR to another disk."
        ) from error


def close_with_request(file: IO[bytes]) -> IO[bytes]:
    g.setdefault("files", []).append(file)
    return file


def discard_uploads(_: BaseException | None) -> None:
    for file in g.pop("files", []):
        with contextlib.suppress(OSError):  # Closing flushes, which fails again on a full disk.
            file.close()
    runtime().scratch.give_back(g.pop("spooled", 0))


def _new_file() -> IO[bytes]:
    return close_with_request(tempfile.TemporaryFile())


def _append(file: IO[bytes], chunk: bytes | bytearray) -> None:
    held = g.get("spooled", 0)
    runtime().scratch.take(len(chunk), held)
    g.spooled = held + len(chunk)
    file.write(chunk)


def _spool_body() -> list[IO[bytes]]:
    file = _new_file()
    for chunk in body.chunks(limits().max_bytes):
        _append(file, chunk)
    return [file] if file.tell() else []


def _spool_parts(boundary: str) -> list[IO[bytes]]:
    most = runtime().settings.max_batch
    files: list[IO[bytes]] = []
    wanted = False
    for event in _multipart_events(boundary, most + _OTHER_FIELDS):
        if isinstance(event, multipart.MultipartSegment):
            if event.name in g.query_names:
                raise BadRequest(f"`{event.name}` is a form field here. Put it in the query.")
            if wanted := event.name == FIELD:
                files.append(_new_file())
            if len(files) > most:
                raise RequestEntityTooLarge(f"A batch holds at most {most} pictures. Split it.")
        elif event and wanted:
            _append(files[-1], event)
    return files


def _multipart_events(
    boundary: str, most_parts: int
) -> Iterator[multipart.MultipartSegment | bytes | bytearray | None]:
    """Not Flask's parser: it adds a byte to a file when a read ends within the last boundary."""
    try:
        # Latin-1 reads any file name, and no name is used.
        with multipart.PushMultipartParser(
            boundary, max_segment_count=most_parts, header_charset="latin1"
        ) as parser:
            for chunk in body.chunks(limits().max_bytes + _MULTIPART_OVERHEAD):
                if not parser.closed:
                    yield from parser.parse(chunk)
    except multipart.MultipartError as error:
        raise BadRequest(
            f"The multipart body is malformed or cut short ({error}). {_HOW}"
        ) from error
