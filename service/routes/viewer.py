"""What a viewer such as the web page needs."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from flask import Response

from brushprint.errors import PictureError
from brushprint.features.view import View
from brushprint.images import jpeg_uri, preview_jpeg, to_jpeg
from brushprint.images.corners import Corners
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.results import Heatmap, Score
from brushprint.models.painters.results import Painters
from brushprint.models.style.results import Styles
from brushprint.names import display_name
from brushprint.pages.charts import distances_chart
from brushprint.pages.findings import Finding, findings_of
from brushprint.pages.overlay import area_preview
from brushprint.search.index_file import IndexFileError
from service import metrics
from service.pictures import Task, task_for
from service.queries import Arguments, ModelQuery, PictureQuery, whole_number
from service.routes.blueprint import BINARY, PICTURE_BODY, Blueprint
from service.routes.search import Match, find
from service.runtime import runtime

log = logging.getLogger(__name__)
blueprint = Blueprint("viewer", "For the web page and other viewers.")
PREVIEW_SIZE = 1600
SIMILAR_WORKS = 12
SIZE_HEADER = "Picture-Size"


@dataclass(frozen=True)
class Examination:
    score: Score
    artist_label: str
    artist_labels: dict[str, str]
    """As people write them: the `artist` of the known work and of each nearest work."""
    measures: list[Finding]
    """The score's features in everyday words, least typical first."""
    chart: str
    """An <svg> of where the picture falls among the known works."""
    heatmap: Heatmap
    painters: Painters | None
    styles: Styles | None
    similar: list[Match] | None
    preview: str


class PreviewQuery(PictureQuery):
    size = whole_number("Pixels on the long side, at most.", PREVIEW_SIZE, 16, 4096)
    quality = whole_number("Of the JPEG.", 85, 1, 100)


@blueprint.post("/examine")
@blueprint.query(ModelQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.answers(Examination)
def examine(query: Arguments) -> Examination:
    """Give the score, chart, heat map, painters, styles, similar works and a preview at once."""
    model = runtime().registry.authentication(query["model"])
    task = task_for(model, partial(_examine, model), query["region"])
    return replace(task, preview_size=PREVIEW_SIZE).on_upload()


@blueprint.post("/preview")
@blueprint.query(PreviewQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.may_answer("image/jpeg", BINARY)
def preview(query: Arguments) -> Response:
    """Show any picture as the models see it: an upright sRGB JPEG.

    The header `Picture-Size`, such as `4000x3000`, is that of the whole upright picture.
    """
    draw = partial(_preview, query["size"], query["quality"])
    return Task(draw, query["region"], short_side=1, preview_size=query["size"]).on_upload()


def _preview(size: int, quality: int, view: View) -> Response:
    whole = view.picture.whole
    jpeg = to_jpeg(area_preview(view.picture, view.given or Corners.of(whole), size), quality)
    headers = {SIZE_HEADER: f"{whole.width}x{whole.height}"}
    return Response(jpeg, mimetype="image/jpeg", headers=headers)


def _beside_the_verdict[Extra](ask: Callable[[View], Extra], view: View) -> Extra | None:
    """Neither another model's refusal nor a broken index may cost the reader her verdict."""
    try:
        return ask(view)
    except PictureError:
        return None
    except IndexFileError as error:
        log.error("%s", error)
        return None


def _similar(view: View) -> list[Match] | None:
    if (collection := runtime().collection) is None:
        return None
    nearest = find(collection, view, thumbnails=True, limit=SIMILAR_WORKS).results
    return [work for work in nearest if work.match != "none"]


def _examine(model: AuthenticationModel, view: View) -> Examination:
    score, registry = metrics.counted(model.score(view)), runtime().registry
    rule, reference = model.rule, model.details if score.is_of_detail else model.whole_works
    named = (score.known_work, *score.nearest)
    return Examination(
        score=score,
        artist_label=display_name(score.artist),
        artist_labels={work.artist: display_name(work.artist) for work in named if work},
        measures=findings_of(score),
        chart=distances_chart(
            reference.distances, rule.threshold, rule.threshold_interval, score.distance
        ),
        heatmap=model.heatmap(view),
        painters=_beside_the_verdict(registry.default_painters, view),
        styles=_beside_the_verdict(registry.default_styles, view),
        similar=_beside_the_verdict(_similar, view),
        preview=jpeg_uri(preview_jpeg(view.picture, PREVIEW_SIZE)),
    )
