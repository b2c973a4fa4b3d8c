"""Evaluating an artist's models: what each accepts, and how far its ratios can be trusted."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from brushprint.arrays import Mask, Vector
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.results import Score
from brushprint.models.authentication.work_kinds import (
    HAND_MADE,
    IMITATIONS,
    MACHINE_MADE,
    OWN_WORKS,
)
from brushprint.names import display_name
from brushprint.pages import charts, words
from model_training.evaluation.question import (
    Case,
    Mark,
    Measures,
    Said,
    Table,
    groups_of,
    share_cells,
)
from model_training.evidence import cllr
from model_training.kinds import kinds_of
from model_training.outcomes import rows_by_kind
from model_training.selection import auc
from model_training.shares import share_of
from model_training.works import Work

_NOTE = (
    "AUC is 1 if every such rival lies farther out than every own work, and 0.5 by chance. Cllr is "
    "the cost of trusting the model's likelihood ratios: 0 at best, and 1 if they say nothing."
)


class ArtistQuestion:
    def __init__(self, artist: str, works: Sequence[Work]) -> None:
        self.title = f"Works of {display_name(artist)} against rivals"
        # Unlike training, a trial may be of rivals alone, so the artist is lent one work.
        kinds = kinds_of([*works, Work("", "", "", artist=artist)], artist)
        self.cases = [Case.of(work, str(kind)) for work, kind in zip(works, kinds, strict=False)]

    def keep(self, result: Score) -> Said:
        return {
            "verdict": result.verdict,
            "distance": result.distance,
            "threshold": result.threshold,
            "borderline": result.borderline,
            "likelihood_ratios": {
                kind: each.likelihood_ratio for kind, each in result.evidence.items()
            },
            "cautions": [caution.code for caution in result.cautions],
        }

    def mark(self, model: AuthenticationModel, case: Case, said: Said) -> Mark:
        return Mark(
            right=(said["verdict"] == "consistent") == (case.label == OWN_WORKS),
            answer=f"{said['verdict']} {said['distance']:.2f}"
            + " (borderline)" * said["borderline"],
            sureness=abs(said["distance"] - said["threshold"]),
            fields=said,
        )

    def measure(
        self, model: AuthenticationModel, cases: Sequence[Case], said: Sequence[Said]
    ) -> Measures:
        parts, groups = _rows_by_kind(cases), groups_of(cases)
        accepted = np.array([each["verdict"] == "consistent" for each in said])
        rates = {
            kind: {"accepted": int(accepted[rows].sum()), **share_of(accepted[rows], groups[rows])}
            for kind, rows in parts.items()
        }
        everyones = np.array([each["distance"] for each in said])
        distances = {kind: everyones[rows] for kind, rows in parts.items()}
        rivals = [kind for kind in parts if kind != OWN_WORKS] if OWN_WORKS in parts else []
        curves = {kind: (distances[OWN_WORKS], distances[kind]) for kind in rivals}
        figures = {
            "artist": model.artist,
            "rates": rates,
            "auc": {kind: auc(*pair) for kind, pair in curves.items()},
            "calibration": {
                kind: found
                for kind in rivals
                if (found := _calibration(said, kind, parts[OWN_WORKS], parts[kind]))
            },
        }
        rule = model.rule
        spread = charts.distances_chart(distances, rule.threshold, rule.threshold_interval)
        drawn = [(spread, "Distances. The band around the threshold is borderline.")]
        if curves:
            drawn.append((charts.roc_chart(curves), "ROC against each kind of rival."))
        return Measures(figures, [_table(model, figures)], drawn)

    def parts(self, cases: Sequence[Case]) -> dict[str, Mask]:
        """Imitations stay together: there are seldom enough of each making to rule a loss out."""
        parts = _rows_by_kind(cases)
        return {kind: rows for kind, rows in parts.items() if kind not in (HAND_MADE, MACHINE_MADE)}


def _rows_by_kind(cases: Sequence[Case]) -> dict[str, Mask]:
    kinds, made_by = [case.label for case in cases], [case.work.made_by for case in cases]
    return rows_by_kind(kinds, made_by, np.ones(len(cases), bool))


def _calibration(said: Sequence[Said], kind: str, own: Mask, rivals: Mask) -> dict[str, float]:
    """Empty unless the model gave ratios against this kind, for own works and for rivals."""

    def ratios(rows: Mask) -> Vector:
        given = (each["likelihood_ratios"] for each in compress(said, rows))
        return np.array([it for each in given if (it := _ratio(each, kind))])

    of_own, of_rivals = ratios(own), ratios(rivals)
    if not (len(of_own) and len(of_rivals)):
        return {}
    return {
        "cllr": cllr(np.log(of_own), np.log(of_rivals)),
        "highest_ratio_of_a_rival": float(of_rivals.max()),
        "lowest_ratio_of_an_own_work": float(of_own.min()),
    }


def _ratio(ratios: Mapping[str, float], kind: str) -> float | None:
    """Against imitations of any making, a model that tells makings apart claims the least."""
    if kind == IMITATIONS and kind not in ratios:
        return min((ratios[it] for it in (HAND_MADE, MACHINE_MADE) if it in ratios), default=None)
    return ratios.get(kind)


def _table(model: AuthenticationModel, figures: Mapping[str, Any]) -> Table:
    stated, aucs, calibration = model.card.rates, figures["auc"], figures["calibration"]
    rows = [
        [
            words(kind),
            *share_cells(rate["accepted"], rate),
            f"{stated[kind].rate:.1%}" if kind in stated else "",
            f"{aucs[kind]:.3f}" if kind in aucs else "",
            f"{calibration[kind]['cllr']:.2f}" if kind in calibration else "",
        ]
        for kind, rate in figures["rates"].items()
    ]
    headings = ["kind", "accepted", "rate", "95% interval", "in its card", "AUC", "Cllr"]
    filled = [any(column) for column in zip(*rows, strict=True)]
    headings, *rows = (list(compress(row, filled)) for row in (headings, *rows))
    return Table(headings, rows, _NOTE if aucs else "AUC and Cllr need own works and rivals.")
