"""Verdicts."""

from dataclasses import asdict
from functools import partial
from typing import IO, Any

from flask import Response, jsonify

from brushprint.catalog.assessment import Assessment
from brushprint.catalog.subject import Subject
from brushprint.catalog.writers.annotations import ANNOTATION_TYPE, annotation_page
from brushprint.catalog.writers.linked_art import human_made_object
from brushprint.errors import PictureError
from brushprint.features.view import View
from brushprint.fetch.linked_art.terms import MEDIA_TYPE as LINKED_ART_TYPE
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.results import Score
from brushprint.models.authentication.together import Together
from service import metrics
from service.by_url import URL_BODY, posted_picture
from service.pictures import Task, task_for
from service.problems import problem_of
from service.queries import Arguments, ModelOnlyQuery, ModelQuery, choice
from service.routes.blueprint import BINARY, PICTURE_BODY, Blueprint, multipart_body
from service.runtime import runtime
from service.uploads import uploaded_files

blueprint = Blueprint("scoring", "How far a picture lies from an artist's known works.")
MUSEUM_FORMS = {
    "linked-art": (human_made_object, LINKED_ART_TYPE),
    "annotation": (annotation_page, ANNOTATION_TYPE),
}
_PICTURES_BODY = multipart_body({"type": "array", "items": BINARY})
_FAILURE = {"type": "object", "properties": {"error": "Problem"}, "required": ["error"]}
_RESULTS = {"type": "array", "items": {"oneOf": ["Score", _FAILURE]}}


class ScoreQuery(ModelQuery):
    format = choice(
        "The result itself, a Linked Art object or IIIF annotations.", "json", *MUSEUM_FORMS
    )


@blueprint.post("/score")
@blueprint.query(ScoreQuery)
@blueprint.takes(PICTURE_BODY | URL_BODY)
@blueprint.answers(Score)
@blueprint.may_answer("application/ld+json", {"type": "object"})
def score(query: Arguments) -> Score | Response:
    """Score one picture, uploaded or named by its URL."""
    model = runtime().registry.authentication(query["model"])
    region = query["region"]
    # A region is in pixels of the full picture, so a reduced copy would not do.
    with posted_picture(None if region else model.working_size) as (source, subject):
        if query["format"] == "json":
            return metrics.counted(task_for(model, model.score, region).on(source))
        form = partial(_museum_form, query["format"], model, subject)
        return task_for(model, form, region).on(source)


@blueprint.post("/score/batch")
@blueprint.query(ModelQuery)
@blueprint.takes(_PICTURES_BODY)
@blueprint.may_answer("application/json", {"type": "object", "properties": {"results": _RESULTS}})
def score_batch(query: Arguments) -> dict[str, Any]:
    """Score many pictures: a result or an `error` for each, in order."""
    model = runtime().registry.authentication(query["model"])
    task = task_for(model, model.score, query["region"])
    jobs = [partial(_result_or_error, task, file) for file in uploaded_files()]
    return {"results": runtime().queue.run_all(jobs)}


@blueprint.post("/score/together")
@blueprint.query(ModelOnlyQuery)
@blueprint.takes(_PICTURES_BODY)
@blueprint.answers(Together)
def score_together(query: Arguments) -> Together:
    """Give one verdict for several photographs of one object."""
    model = runtime().registry.authentication(query["model"])
    task = task_for(model, model.score, None)
    jobs = [partial(_photograph, task, *each) for each in enumerate(uploaded_files(), 1)]
    return metrics.counted(model.combine(runtime().queue.run_all(jobs)))


def _photograph(task: Task[Score], number: int, file: IO[bytes]) -> Score:
    """A refusal fails the request: leaving the photograph out would change the verdict unseen."""
    try:
        return task.in_turn(file)
    except PictureError as error:
        raise type(error)(f"Photograph {number}: {error}") from error


def _result_or_error(task: Task[Score], file: IO[bytes]) -> dict[str, Any]:
    try:
        return asdict(metrics.counted(task.in_turn(file)))
    except Exception as error:  # One picture's failure, of any kind, does not cost the others.
        return {"error": asdict(problem_of(error))}


def _museum_form(
    form: str, model: AuthenticationModel, subject: Subject | None, view: View
) -> Response:
    score = metrics.counted(model.score(view))
    assessment = Assessment.of(score, runtime().registry.default_styles(view))
    build, media_type = MUSEUM_FORMS[form]
    subject = subject or Subject(id=score.image.sha256, title="")
    response = jsonify(build(subject, assessment, None))
    response.content_type = media_type
    return response
