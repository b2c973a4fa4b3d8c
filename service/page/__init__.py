"""The web page: static files that call the API from the browser."""

from flask import Blueprint, Response

blueprint = Blueprint("page", __name__, static_folder="static", static_url_path="/page")

_CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "worker-src blob:; "  # The spreadsheet's library compresses large sheets in a worker.
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@blueprint.get("/")
def index() -> Response:
    return blueprint.send_static_file("index.html")


@blueprint.after_request
def _confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _CONTENT_POLICY
    return response
