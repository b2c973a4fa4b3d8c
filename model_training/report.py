"""The HTML report that training writes beside an artist's model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from brushprint.files import write_atomically
from brushprint.images import jpeg_uri
from brushprint.models.artifact import SUFFIX
from brushprint.models.loading import load_authentication
from brushprint.pages import charts, render
from model_training.kinds import OWN_WORKS, Kinds
from model_training.outcomes import Outcomes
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
    rival_kinds = sorted(set(kinds) - {OWN_WORKS})
    own_distances = outcomes.distances[outcomes.own]
    page = render(
        template,
        package=__package__,
        charts=charts,
        card=model.describe(),
        known_distances=model.known_distances,
        figures=outcomes.figures(),
        beats_chance=outcomes.beats_chance(),
        curves={kind: (own_distances, outcomes.distances[kinds == kind]) for kind in rival_kinds},
        accepted={kind: outcomes.accepted[kinds == kind] for kind in [OWN_WORKS, *rival_kinds]},
        misjudged={
            "Own works rejected": _misjudged(works, outcomes, own=True),
            "Rivals accepted": _misjudged(works, outcomes, own=False),
        },
        **context,
    )
    write_atomically(report_path(out), page.encode(errors="backslashreplace"))


def _misjudged(works: Sequence[Work], outcomes: Outcomes, *, own: bool) -> list[dict[str, Any]]:
    """The worst mistakes first, and those with their pictures."""
    order = np.argsort(-abs(outcomes.distances - outcomes.thresholds), kind="stable")
    wrong = order[(~outcomes.correct & (outcomes.own == own))[order]]
    return [
        {
            "work": works[row],
            "distance": outcomes.distances[row],
            "threshold": outcomes.thresholds[row],
            "thumbnail": thumbnail(works[row].path) if rank < _THUMBNAILS else None,
        }
        for rank, row in enumerate(wrong)
    ]


def thumbnail(path: Path | None) -> str | None:
    if path is None:
        return None
    return jpeg_uri(thumbnail_of(path))
