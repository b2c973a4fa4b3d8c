"""The OpenAPI document and its viewer."""

from importlib.resources import files

import flask
import flask_smorest

from brushprint.version import __version__
from service import problems
from service.schemas import schema_of

_PROBLEM = {
    "description": "An error. `detail` names the cause and the remedy.",
    "content": {problems.MEDIA_TYPE: {"schema": schema_of(problems.Problem)}},
}
_CONFIG = {
    "API_TITLE": "Brushprint",
    "API_VERSION": __version__,
    "OPENAPI_VERSION": "3.1.0",
    "OPENAPI_URL_PREFIX": "/",
    "OPENAPI_SWAGGER_UI_PATH": "/docs",
    "OPENAPI_SWAGGER_UI_URL": "/docs/assets/",
    "OPENAPI_SWAGGER_UI_CONFIG": {"validatorUrl": None},
}


class Api(flask_smorest.Api):  # type: ignore[misc]
    def __init__(self, app: flask.Flask) -> None:
        app.config.update(_CONFIG)
        about = {
            "info": {
                "description": "How far a painting lies from an artist's known works, and why."
            },
            "security": [{"key": []}, {}],
        }
        super().__init__(app, spec_kwargs=about)
        self.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
        assets = str(files("flask_swagger_ui") / "dist")
        app.register_blueprint(flask.Blueprint("swagger", __name__, assets, "/docs/assets"))

    def _register_responses(self) -> None:
        for name in ("DEFAULT_ERROR", "UNPROCESSABLE_ENTITY", "UNPROCESSABLE_CONTENT"):
            self.spec.components.response(name, _PROBLEM, lazy=True)

    def _register_error_handlers(self) -> None:
        self._app.register_error_handler(Exception, problems.problem_response)
