"""flask-smorest's blueprint, with this service's conventions."""

from collections.abc import Callable
from typing import Any, Protocol

import flask_smorest

from service.queries import Query
from service.schemas import schema_of
from service.uploads import FIELD

BINARY = {"type": "string", "format": "binary"}


def multipart_body(image: dict[str, Any]) -> dict[str, Any]:
    schema = {
        "type": "object",
        "properties": {FIELD: image},
        "required": [FIELD],
        "additionalProperties": False,
    }
    return {"multipart/form-data": {"schema": schema}}


PICTURE_BODY = {**multipart_body(BINARY), "application/octet-stream": {"schema": BINARY}}


class Decorator(Protocol):
    def __call__[Route: Callable[..., Any]](self, route: Route, /) -> Route: ...


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    get: Callable[[str], Decorator]
    post: Callable[[str], Decorator]

    def __init__(self, name: str, description: str, url_prefix: str | None = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=url_prefix, description=description)

    def query(self, schema: type[Query]) -> Decorator:
        """Read the query into the view's first argument."""
        return self.arguments(schema, location="query")  # type: ignore[no-any-return]

    def takes(self, content: dict[str, Any]) -> Decorator:
        """Document the body, by media type."""
        return self.doc(requestBody={"required": True, "content": content})  # type: ignore[no-any-return]

    def answers(self, result: type) -> Decorator:
        """Answer with this dataclass as JSON."""
        return self.response(200, schema_of(result))  # type: ignore[no-any-return]

    def may_answer(self, media_type: str, schema: dict[str, Any]) -> Decorator:
        """Document an answer that the view builds itself."""
        return self.alt_response(200, schema=schema, content_type=media_type, success=True)  # type: ignore[no-any-return]
