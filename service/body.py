"""A request's body, chunk by chunk: whole and within the limits, or else an error."""

import threading
from collections.abc import Iterator

from flask import request
from gunicorn.http.errors import ParseException
from werkzeug.exceptions import (
    BadRequest,
    RequestEntityTooLarge,
    RequestTimeout,
    ServiceUnavailable,
)

from service.work_queue import RETRY_SECONDS

CHUNK_BYTES = 256 << 10


class Scratch:
    """The disk that uploads take between them. Bytes count as they arrive, not as promised."""

    def __init__(self, size: int) -> None:
        self._free = size
        self._lock = threading.Lock()

    def take(self, size: int) -> None:
        with self._lock:
            if size > self._free:
                raise ServiceUnavailable(
                    "The space for uploads (BRUSHPRINT_SCRATCH_BYTES) is taken. "
                    f"Try again in {RETRY_SECONDS} seconds, or send fewer large files at once.",
                    retry_after=RETRY_SECONDS,
                )
            self._free -= size

    def give_back(self, size: int) -> None:
        with self._lock:
            self._free += size


def chunks(limit: int) -> Iterator[bytes]:
    """Read the socket directly: Flask's own stream can cut a chunked body at its limit."""
    promised, received = request.content_length, 0
    _require_within(promised or 0, limit)
    while chunk := _read():
        received += len(chunk)
        _require_within(received, limit)
        yield chunk
    if received < (promised or 0):
        raise BadRequest(
            f"The upload ended after {received:,} of {promised:,} bytes. Send it again."
        )


def _read() -> bytes:
    try:
        return request.input_stream.read(CHUNK_BYTES)
    except BlockingIOError as error:
        raise RequestTimeout(
            "The upload stalled for longer than BRUSHPRINT_CLIENT_TIMEOUT. Send it again."
        ) from error
    except (OSError, ParseException) as error:
        raise BadRequest(
            "The upload broke off, or its chunks are malformed. Send it again."
        ) from error


def _require_within(size: int, limit: int) -> None:
    if size > limit:
        raise RequestEntityTooLarge(
            f"The request is larger than the limit of {limit:,} bytes. "
            "Send a smaller file or fewer files, or raise BRUSHPRINT_MAX_BYTES."
        )
