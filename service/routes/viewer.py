"""What a viewer such as the web page needs."""

from dataclasses import dataclass, replace
from functools import partial

from flask import Response

from brushprint.features.view import View
from brushprint.images import preview_jpeg, to_jpeg
from brushprint.images.corners import Corners
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.results import Heatmap, Score
from brushprint.models.style.results import Styles
from brushprint.names import display_name
from brushprint.pages import jpeg_uri
from brushprint.pages.charts import distances_chart
from brushprint.pages.overlay import area_preview
from service import metrics
from service.pictures import Task, task_for
from service.queries import Arguments, ModelQuery, PictureQuery, whole_number
from service.routes.blueprint import BINARY, PICTURE_BODY, Blueprint
from service.routes.search import Match, find
from service.runtime import runtime

blueprint = Blueprint("viewer", "For the web page and other viewers.")
PREVIEW_SIZE = 1600
SIMILAR_WORKS = 12


@dataclass(frozen=True)
class Examination:
    score: Score
    artist_label: str
    chart: str
    """An <svg> of where the picture falls among the known works."""
    heatmap: Heatmap
    styles: Styles | None
    similar: list[Match] | None
    preview: str


class PreviewQuery(PictureQuery):
    size = whole_number("Pixels on the long side, at most.", PREVIEW_SIZE, 16, 4096)


@blueprint.post("/examine")
@blueprint.query(ModelQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.answers(Examination)
def examine(query: Arguments) -> Examination:
    """Give the score, chart, heat map, styles, similar works and a preview for one upload."""
    model = runtime().registry.authentication(query["model"])
    task = task_for(model, partial(_examine, model), query["region"])
    return replace(task, preview_size=PREVIEW_SIZE).on_upload()


@blueprint.post("/preview")
@blueprint.query(PreviewQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.may_answer("image/jpeg", BINARY)
def preview(query: Arguments) -> Response:
    """Show any picture as the models see it: an upright sRGB JPEG."""
    size = query["size"]
    task = Task(partial(_preview, size), query["region"], short_side=1, preview_size=size)
    return Response(task.on_upload(), mimetype="image/jpeg")


def _preview(size: int, view: View) -> bytes:
    return to_jpeg(area_preview(view.picture, view.given or Corners.of(view.picture.whole), size))


def _examine(model: AuthenticationModel, view: View) -> Examination:
    score, collection, similar = metrics.counted(model.score(view)), runtime().collection, None
    if collection is not None:
        nearest = find(collection, view, thumbnails=True, limit=SIMILAR_WORKS).results
        similar = [work for work in nearest if work.match != "none"]
    rule, reference = model.rule, model.details if score.is_of_detail else model.whole_works
    return Examination(
        score=score,
        artist_label=display_name(score.artist),
        chart=distances_chart(
            reference.distances, rule.threshold, rule.threshold_interval, score.distance
        ),
        heatmap=model.heatmap(view),
        styles=runtime().registry.default_styles(view),
        similar=similar,
        preview=jpeg_uri(preview_jpeg(view.picture, PREVIEW_SIZE)),
    )
