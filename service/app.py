"""The Flask application."""

from flask import Flask, Response, request

from service import access, body, page, request_log, uploads
from service.openapi import Api
from service.routes import (
    attribute,
    collection,
    evidence,
    models,
    probes,
    scoring,
    search,
    styles,
    viewer,
)


def create_app() -> Flask:
    """The routes alone; `startup` gives them their `Runtime`."""
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(request_log.begin)
    app.before_request(access.require_access)
    app.before_request(body.refuse_on_get)
    app.after_request(request_log.finish)
    app.after_request(body.close_if_unread)
    app.after_request(_protect)
    app.teardown_request(uploads.discard_uploads)
    api = Api(app)
    for routes in (
        scoring,
        evidence,
        styles,
        attribute,
        search,
        collection,
        viewer,
        models,
        probes,
    ):
        api.register_blueprint(routes.blueprint)
    app.register_blueprint(page.blueprint)
    return app


def _protect(response: Response) -> Response:
    response.headers.setdefault("X-Content-Type-Options", "nosniff")
    if request.path.startswith("/v1/"):
        response.headers["Cache-Control"] = "no-store"  # Some answers hold the picture.
    return response
