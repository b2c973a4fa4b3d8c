"""The rule on top of the candidate scores: five of them, their scales and the threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from brushprint.arrays import Indices, Mask, Matrix, Vector
from brushprint.models.authentication import rule
from brushprint.models.authentication.fusion import Candidate
from brushprint.models.authentication.work_kinds import REPAINTINGS
from model_training.fusion.choosing import GUARDS, choose_five
from model_training.fusion.table import NO_ART, Table
from model_training.kinds import IMITATIONS, OTHER_ART
from model_training.selection import kind_weights

_ACCEPTED_SHARE = 0.965
"""Of the artist's works, out of fold. It is above 95% so that new works still reach that."""
_GUARDED_SHARE = 0.95
"""With few imitations to learn from, the guards against copies need the rest."""
_GUARD_STRENGTHS, _MOST_ART_LET_IN = (2, 1.4, 1, 0.7, 0.4), 0.005
_MOST_OTHER_ART = 0.05
_OWN_WEIGHT = 3
"""The artist's works against all rivals together, since the threshold lies in their tail."""
_IMITATIONS_WEIGHT = 0.3
"""Beside each other kind's 1. At full weight, more painters pass and hardly fewer imitations."""
_PULL_TO_COLUMN_SCALES = 0.001


@dataclass(frozen=True)
class FittedRule:
    columns: Indices
    caps: Vector
    """For every candidate, the mean of the artist's works. The center lies there too."""
    scales: Vector
    accepted_share: float
    threshold: float

    @property
    def center(self) -> Vector:
        return self.caps[self.columns] / self.scales

    def distances(self, values: Matrix) -> Vector:
        capped = np.minimum(values, self.caps)[:, self.columns]
        return rule.distances(capped, self.scales, self.center)


def fit_rule(
    values: Matrix,
    table: Table,
    rows: Mask,
    candidates: list[Candidate],
    pinned: Sequence[str] | None,
) -> FittedRule:
    """Fit on the marked rows, whose `values` must be out of fold."""
    rows = rows & (table.kinds != REPAINTINGS)  # They are too easy to set anything by.
    values, own, as_given = values[rows].astype(float), table.own[rows], table.as_given[rows]
    no_art = np.isin(table.kinds[rows], NO_ART)
    kinds = np.where(no_art, OTHER_ART, table.kinds[rows])
    weights = kind_weights(own, kinds) * np.where(kinds == IMITATIONS, _IMITATIONS_WEIGHT, 1)
    if pinned is None:
        imitations = int(((kinds == IMITATIONS) & as_given).sum())
        columns = choose_five(values, own, kinds, imitations, candidates)
    else:
        columns = np.array([[it.name for it in candidates].index(name) for name in pinned])
    guards = np.array([GUARDS.get(candidates[it], 0) for it in columns])
    caps = values[own].mean(axis=0)
    shortfalls = np.maximum(caps - values, 0)[:, columns]
    art = as_given & ~own & ~no_art & (kinds != IMITATIONS)

    def rule_with(strength: float, share: float) -> FittedRule:
        scales = np.where(guards, own_spreads / (strength * guards + 1e-9), fitted_scales)
        scales *= np.linalg.norm(own_spreads / scales)  # Own works lie at a mean square of 1.
        distances = np.linalg.norm(shortfalls / scales, axis=1)
        # With few works the artist's tail is long, and must not reach into unrelated pictures.
        threshold = min(
            accepting_threshold(share, distances[as_given], own[as_given]),
            np.quantile(distances[(kinds == OTHER_ART) & ~no_art], _MOST_OTHER_ART),
            distances[no_art].min(),
        )
        return FittedRule(columns, caps, scales, share, float(threshold))

    def art_accepted(rule: FittedRule) -> float:
        return float(np.average(rule.distances(values[art]) < rule.threshold, weights=weights[art]))

    own_spreads = np.sqrt((shortfalls[own] ** 2).mean(axis=0)) + 1e-9
    fitted_scales, free = np.ones(len(columns)), guards == 0
    if free.any():
        fitted_scales[free] = _fitted_scales(shortfalls[:, free], own, weights)
        fitted_scales *= np.linalg.norm((own_spreads / fitted_scales)[free])
    unguarded = rule_with(0, _ACCEPTED_SHARE)
    if free.all():
        return unguarded
    # The guards get as much say as can be spared, without letting in rivals or losing own works.
    allowed = art_accepted(unguarded) + _MOST_ART_LET_IN
    for strength in _GUARD_STRENGTHS:
        guarded = rule_with(strength, _GUARDED_SHARE)
        kept = np.mean(guarded.distances(values[own & as_given]) < guarded.threshold)
        if kept >= _GUARDED_SHARE and art_accepted(guarded) <= allowed:
            break
    return guarded


def accepting_threshold(share: float, distances: Vector, own: Mask) -> float:
    """The distance below which a new work of the artist's lies with chance `share`."""
    return float(np.nextafter(np.quantile(distances[own], share, method="weibull"), np.inf))


def _fitted_scales(shortfalls: Matrix, own: Mask, row_weights: Vector) -> Vector:
    """Column deviations, each stretched or shrunk by a logistic fit on the log of the distance.

    That down-weights noisy scores, which push genuine works past the threshold.
    """
    scales = shortfalls.std(axis=0, ddof=1) + 1e-9
    squares = (shortfalls / scales) ** 2
    squares /= squares[own].sum(axis=1).mean()
    weights = row_weights.copy()
    weights[own] *= _OWN_WEIGHT * weights[~own].sum() / own.sum()
    weights /= weights.sum()
    signs = np.where(own, -1, 1)

    def loss_and_gradient(parameters: Vector) -> tuple[float, Vector]:
        logs, (slope, offset) = parameters[:-2], parameters[-2:]
        totals = squares @ np.exp(logs) + 0.05
        margins = signs * (slope * np.log(totals) + offset)
        errors = -weights * signs * expit(-margins)
        by_log = (slope * errors / totals) @ squares * np.exp(logs)
        loss = weights @ np.logaddexp(0, -margins) + _PULL_TO_COLUMN_SCALES * logs @ logs
        by_log += 2 * _PULL_TO_COLUMN_SCALES * logs
        return loss, np.r_[by_log, errors @ np.log(totals), errors.sum()]

    start = np.r_[np.zeros(len(scales)), 2, -3]
    scales /= np.exp(minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x[:-2] / 2)
    return np.asarray(scales)
