"""One work's assessment as a self-contained page, to print for the object's file."""

from datetime import UTC, datetime

from brushprint.features.view import View
from brushprint.images import jpeg_uri, preview_jpeg, to_jpeg
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.reference import posterior
from brushprint.models.authentication.work_kinds import OWN_WORKS
from brushprint.names import display_name
from brushprint.pages import render
from brushprint.pages.charts import distances_chart
from brushprint.pages.overlay import AGAINST_COLOUR, FOR_COLOUR, LONG_SIDE, overlay


def render_report(
    model: AuthenticationModel, view: View, title: str, prior: float | None = None
) -> str:
    """`prior` is the probability, on all other grounds, that the work is the artist's."""
    score, rule = model.score(view), model.rule
    reference = model.details if score.is_of_detail else model.whole_works
    return render(
        "object_report.html",
        title=title,
        today=datetime.now(UTC).date(),
        score=score,
        artist=display_name(score.artist),
        card=model.card,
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
