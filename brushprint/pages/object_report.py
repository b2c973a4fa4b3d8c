"""One work's assessment as a self-contained page, to print for the object's file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter

from brushprint.errors import PictureError
from brushprint.features.view import View
from brushprint.images import jpeg_uri, preview_jpeg, to_jpeg
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.reference import posterior
from brushprint.models.authentication.results import Score, Work
from brushprint.models.authentication.work_kinds import OWN_WORKS
from brushprint.models.painters.results import Painters
from brushprint.names import display_name, same_painter
from brushprint.pages import render
from brushprint.pages.charts import distances_chart
from brushprint.pages.findings import findings_of
from brushprint.pages.overlay import AGAINST_COLOUR, FOR_COLOUR, LONG_SIDE, overlay


def render_report(
    model: AuthenticationModel,
    view: View,
    score: Score,
    title: str,
    prior: float | None = None,
    painters_of: Callable[[View], Painters | None] | None = None,
) -> str:
    """The page for the `score` that the model gave the view.

    `prior` is the probability, on all other grounds, that the work is the artist's.
    `painters_of` is asked whom a rejected work is most like.
    """
    rule = model.rule
    reference = model.details if score.is_of_detail else model.whole_works
    painters = None
    if painters_of and score.verdict == "inconsistent":
        # The paper's method judges pictures that the painters' model refuses.
        with suppress(PictureError):
            painters = painters_of(view)
    return render(
        "object_report.html",
        title=title,
        today=datetime.now(UTC).date(),
        score=score,
        artist=display_name(score.artist),
        card=model.card,
        findings=findings_of(score),
        painters=painters,
        is_the_artist=partial(same_painter, score.artist),
        similar=_similar_works(score),
        own_works=OWN_WORKS,
        rates=model.card.detail_rates if score.is_of_detail else model.card.rates,
        prior=prior,
        posteriors={}
        if prior is None
        else {kind: posterior(prior, each) for kind, each in score.evidence.items()},
        heatmap=jpeg_uri(to_jpeg(overlay(view.picture, model.heatmap(view)))),
        picture=jpeg_uri(preview_jpeg(view.picture, LONG_SIDE)),
        colours={"for": FOR_COLOUR, "against": AGAINST_COLOUR},
        chart=distances_chart(
            reference.distances, rule.threshold, rule.threshold_interval, score.distance
        ),
    )


def _similar_works(score: Score) -> list[Work]:
    """The work that was recognised, and then the nearest others."""
    if (known := score.known_work) is None:
        return [*score.nearest]
    facts = attrgetter(*(field.name for field in fields(Work)))
    again = next((work for work in score.nearest if facts(work) == facts(known)), None)
    others = [work for work in score.nearest if work is not again]
    return [known, *others[: len(score.nearest) - 1]]
