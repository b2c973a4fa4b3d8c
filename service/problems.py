"""Every error as `application/problem+json` (RFC 9457)."""

import logging
from dataclasses import asdict, dataclass
from http import HTTPStatus

from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, ServiceUnavailable

from brushprint import errors
from brushprint.search.index_file import IndexFileError
from brushprint.search.records import EntryError
from service import metrics
from service.logs import request_id
from service.registry import UnknownModelError

log = logging.getLogger(__name__)
MEDIA_TYPE = "application/problem+json"
_IN_THE_LOG = "the log has the cause, under this request's id."

# The first class that fits decides.
_STATUSES: dict[type[Exception], int] = {
    errors.UnsupportedPictureError: 415,
    errors.PictureTooLargeError: 413,
    UnknownModelError: 404,
    EntryError: 404,
    errors.FetchError: 502,
    errors.BrushprintError: 422,
}
_REASONS = {
    400: "malformed",
    401: "key",
    403: "host",
    404: "not_found",
    405: "not_found",
    408: "stalled",
    409: "model_replaced",
    413: "too_large",
    415: "format",
    422: "unusable",
    502: "fetch",
    507: "disk_full",
}


class InsufficientStorage(HTTPException):
    code = 507


@dataclass(frozen=True)
class Problem:
    """An error. `detail` names the cause and the remedy."""

    type: str
    title: str
    status: int
    detail: str
    request_id: str | None


def problem_of(error: Exception) -> Problem:
    """Describe and count a failure. What no user can remedy goes to the log, not to the client."""
    if isinstance(error, HTTPException):
        status, detail = error.code or 500, _http_detail(error)
    elif isinstance(error, errors.EncoderError | IndexFileError):
        # These name the server's own files, which is for the log and not for clients.
        part = "index" if isinstance(error, IndexFileError) else "encoder"
        log.error("%s", error)
        status, detail = 503, f"The service cannot use its {part}. Tell its operator: {_IN_THE_LOG}"
    elif isinstance(error, errors.BrushprintError):
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        detail = str(error)
    else:
        log.error("Unexpected failure.", exc_info=error)
        status, detail = 500, f"The service failed. Tell its operator: {_IN_THE_LOG}"
    is_busy = isinstance(error, ServiceUnavailable) and error.retry_after is not None
    metrics.REJECTIONS.labels("busy" if is_busy else _REASONS.get(status, "internal")).inc()
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, request_id.get())


def problem_response(error: Exception) -> Response:
    problem = problem_of(error)
    response = jsonify(asdict(problem))
    if isinstance(error, HTTPException):
        response.headers.update(error.get_headers())
    response.status_code, response.content_type = problem.status, MEDIA_TYPE
    return response


def _http_detail(error: HTTPException) -> str:
    if invalid := getattr(error, "data", {}).get("messages", {}).get("query"):
        faults = (f"`{name}`: {' '.join(messages)}" for name, messages in invalid.items())
        return f"{' '.join(faults)} Correct the query; /docs lists its parameters."
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        return f"{request.path} does not take {request.method}. Use one of: {allowed}."
    if error.description == NotFound.description:
        return f"There is nothing at {request.path}. /docs lists the routes."
    return error.description or error.name
