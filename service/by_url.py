"""A picture named by its URL, which only the hosts that the operator lists may serve."""

import json
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from werkzeug.exceptions import BadRequest, Forbidden, ServiceUnavailable

from brushprint.catalog.subject import Subject
from brushprint.fetch.hosts import HostNotAllowedError
from brushprint.images import Picture, limits
from service.metrics import STAGE_SECONDS
from service.runtime import runtime
from service.uploads import needing_disk, uploaded_file
from service.work_queue import RETRY_SECONDS

URL_BODY = {
    "application/json": {
        "schema": {
            "type": "object",
            "properties": {
                "url": {"type": "string", "description": "An image, info.json or IIIF manifest."}
            },
            "required": ["url"],
        }
    }
}
_MAX_JSON_BYTES = 16 << 10
_MAX_FETCHES, _WAIT_SECONDS = 8, 60
_fetches = threading.BoundedSemaphore(_MAX_FETCHES)


@contextmanager
def posted_picture(short_side: int | None) -> Iterator[tuple[IO[bytes] | Picture, Subject | None]]:
    """The upload, or what its `url` names. The body decides: curl labels JSON as a form too."""
    file = uploaded_file()
    start = file.read(_MAX_JSON_BYTES)
    file.seek(0)
    if not start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        yield file, None
        return
    from brushprint.fetch.pictures import picture_at

    url, hosts = _url_in(start), runtime().settings.allowed_hosts
    with ExitStack() as held:
        # Outside the work queue, so that a slow server keeps no core idle.
        if not _fetches.acquire(timeout=_WAIT_SECONDS):
            raise ServiceUnavailable(
                "The service is busy fetching other pictures. Try again, or upload the picture.",
                retry_after=RETRY_SECONDS,
            )
        held.callback(_fetches.release)
        try:
            with STAGE_SECONDS.labels("fetch").time(), needing_disk():
                found = held.enter_context(picture_at(url, hosts, limits().max_bytes, short_side))
        except HostNotAllowedError as error:
            raise Forbidden(f"{error} The list is BRUSHPRINT_ALLOWED_HOSTS.") from error
        yield found.picture, Subject.of(found.caption)


def _url_in(body: bytes) -> str:
    try:
        document = json.loads(body)
    except ValueError, RecursionError:
        document = None
    match document:
        case {"url": str(url), **others} if not others:
            return url
    raise BadRequest(
        'The body is no picture, and not the JSON {"url": "https://..."}. '
        "Send one of those, with any options in the query."
    )
