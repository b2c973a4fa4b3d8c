"""One picture of the collection: its record, its verdict and its file."""

from dataclasses import dataclass
from pathlib import Path

from flask import Response, send_file
from werkzeug.exceptions import Forbidden

from brushprint.features.view import View
from brushprint.images import preview_jpeg
from brushprint.models.authentication.results import Score
from brushprint.search.records import Record
from service import metrics
from service.pictures import Task, task_for
from service.queries import Arguments, ModelOnlyQuery, Query
from service.routes.blueprint import BINARY, Blueprint
from service.routes.search import served_collection, thumbnail_uri
from service.runtime import runtime

blueprint = Blueprint("collection", "One picture of the collection, by the `id` that search gives.")
_PREVIEW_SIZE = 1200


@dataclass(frozen=True)
class CollectionRecord(Record):
    """Its `path` is relative to the collection."""

    thumbnail: str | None
    """A `data:` URI."""


@blueprint.get("/collection/<int:id>")
@blueprint.query(Query)
@blueprint.answers(CollectionRecord)
def record(_: Arguments, id: int) -> CollectionRecord:
    """Give the picture's caption and thumbnail."""
    collection = served_collection()
    found = collection.record(id, relative_paths=True)
    return CollectionRecord(**vars(found), thumbnail=thumbnail_uri(collection, id))


@blueprint.get("/collection/<int:id>/score")
@blueprint.query(ModelOnlyQuery)
@blueprint.answers(Score)
def score(query: Arguments, id: int) -> Score:
    """Score the file that was indexed, as `/v1/score` would."""
    model = runtime().registry.authentication(query["model"])
    with served_collection().original(id).open("rb") as file:
        return metrics.counted(task_for(model, model.score, None).on(file))


@blueprint.get("/collection/<int:id>/preview")
@blueprint.query(Query)
@blueprint.may_answer("image/jpeg", BINARY)
def preview(_: Arguments, id: int) -> Response:
    """Show the file as an upright sRGB JPEG, 1,200 pixels long at most."""
    task = Task(_preview, None, short_side=1, preview_size=_PREVIEW_SIZE)
    with _shared_original(id).open("rb") as file:
        return Response(task.on(file), mimetype="image/jpeg")


@blueprint.get("/collection/<int:id>/file")
@blueprint.query(Query)
@blueprint.may_answer("application/octet-stream", BINARY)
def original(_: Arguments, id: int) -> Response:
    """Give the file that was indexed, byte for byte."""
    # The file's own name may be one that no header can carry.
    return send_file(_shared_original(id), "application/octet-stream", True, str(id), etag=False)


def _preview(view: View) -> bytes:
    return preview_jpeg(view.picture, _PREVIEW_SIZE)


def _shared_original(id: int) -> Path:
    """Behind a proxy every caller may look local, so nothing but the setting opens the files."""
    if not runtime().settings.shares_files:
        raise Forbidden(
            "This service gives out only thumbnails of its collection. To share the files with "
            "everyone who may search, its operator can set BRUSHPRINT_SHARE_FILES=1."
        )
    return served_collection().original(id)
