"""The HTML report that training writes beside an artist's model."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from brushprint.arrays import Mask, Vector
from brushprint.files import write_atomically
from brushprint.images import jpeg_uri
from brushprint.models.artifact import SUFFIX
from brushprint.models.loading import load_authentication
from brushprint.pages import charts, render
from model_training.caveats import warnings_of
from model_training.kinds import OWN_WORKS, Kinds
from model_training.outcomes import Outcomes, rows_by_kind
from model_training.thumbnails import thumbnail_of
from model_training.works import Work

_THUMBNAILS = 12
"""Of the artist's rejected works, and again of the accepted rivals."""


def report_path(out: Path) -> Path:
    return out.with_name(f"{out.name.removesuffix(SUFFIX)}.report.html")


def write_report(
    template: str,
    out: Path,
    works: Sequence[Work],
    kinds: Kinds,
    outcomes: Outcomes,
    **context: object,
) -> None:
    """Report on the model just written to `out`. `template` extends `artist_report.html`."""
    model = load_authentication(out.absolute())
    parts = rows_by_kind(kinds, [work.made_by for work in works], np.ones(len(works), bool))
    own_distances = outcomes.distances[parts.pop(OWN_WORKS)]
    # In the model's own units, as the chart of distances has them.
    distances = outcomes.distances / outcomes.thresholds * model.rule.threshold
    wrong = ~outcomes.correct
    mistakes = partial(_mistakes, works, distances, model.rule.threshold)
    page = render(
        template,
        package=__package__,
        charts=charts,
        card=model.describe(),
        known_distances=model.known_distances,
        figures=outcomes.figures(),
        warnings=warnings_of(model.card),
        curves={kind: (own_distances, outcomes.distances[rows]) for kind, rows in parts.items()},
        misjudged={
            "Own works rejected": mistakes(wrong & outcomes.own),
            "Rivals accepted": mistakes(wrong & ~outcomes.own),
        },
        **context,
    )
    write_atomically(report_path(out), page.encode(errors="backslashreplace"))


def _mistakes(
    works: Sequence[Work], distances: Vector, threshold: float, wrong: Mask
) -> list[dict[str, Any]]:
    """The worst first, and those with their pictures."""
    order = np.argsort(-abs(distances - threshold), kind="stable")
    return [
        {
            "work": works[row],
            "distance": distances[row],
            "thumbnail": thumbnail(works[row].path) if rank < _THUMBNAILS else None,
        }
        for rank, row in enumerate(order[wrong[order]])
    ]


def thumbnail(path: Path | None) -> str | None:
    if path is None:
        return None
    return jpeg_uri(thumbnail_of(path))
