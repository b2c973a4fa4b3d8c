"""What lies behind a verdict."""

from dataclasses import dataclass
from functools import partial

from flask import Response
from werkzeug.exceptions import Conflict

from brushprint.features.view import View
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.paper import picture_features
from brushprint.models.authentication.reference import parse_prior
from brushprint.models.authentication.results import Heatmap
from service.metrics import counted
from service.pictures import Task, task_for
from service.queries import Arguments, ModelQuery, Parsed, PictureQuery, choice, optional_text
from service.routes.blueprint import BINARY, PICTURE_BODY, Blueprint
from service.runtime import runtime

blueprint = Blueprint("evidence", "What lies behind a verdict.")


@dataclass(frozen=True)
class Features:
    features: dict[str, float]


class HeatmapQuery(ModelQuery):
    format = choice("A grid of numbers, or a PNG of the picture under it.", "grid", "overlay")


class ReportQuery(ModelQuery):
    title = optional_text("The work's title, for the heading.")
    model_id = optional_text("The `model.id` of a verdict. If another is now served, 409.")
    prior = Parsed(
        parse_prior, description="The probability, on other grounds, that the work is the artist's."
    )


@blueprint.post("/features")
@blueprint.query(PictureQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.answers(Features)
def features(query: Arguments) -> Features:
    """Measure the paper's 54 tight-frame statistics, at the picture's own size."""
    return Task(_features, query["region"], short_side=None).on_upload()


@blueprint.post("/heatmap")
@blueprint.query(HeatmapQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.answers(Heatmap)
@blueprint.may_answer("image/png", BINARY)
def heatmap(query: Arguments) -> Heatmap | Response:
    """Show which parts of a picture speak for and against the artist."""
    model = runtime().registry.authentication(query["model"])
    if query["format"] == "grid":
        return task_for(model, model.heatmap, query["region"]).on_upload()
    return task_for(model, partial(_overlay, model), query["region"]).on_upload()


@blueprint.post("/report")
@blueprint.query(ReportQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.may_answer("text/html", {"type": "string"})
def report(query: Arguments) -> str:
    """Write a self-contained page for the object's file, to print on A4."""
    from brushprint.pages.object_report import render_report

    registry = runtime().registry
    model = registry.authentication(query["model"])
    if query["model_id"] not in (None, model.info.id):
        raise Conflict(
            f"The model {model.info.name} has been replaced, and a report could hold another "
            "verdict. Examine the picture again first."
        )

    def render(view: View) -> str:
        score, title = counted(model.score(view)), query["title"] or "Untitled"
        return render_report(model, view, score, title, query["prior"], registry.default_painters)

    return task_for(model, render, query["region"]).on_upload()


def _features(view: View) -> Features:
    return Features(picture_features(view))


def _overlay(model: AuthenticationModel, view: View) -> Response:
    from brushprint.pages.overlay import overlay_png

    return Response(overlay_png(view.picture, model.heatmap(view)), mimetype="image/png")
