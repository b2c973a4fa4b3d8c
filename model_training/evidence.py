"""Likelihood ratios from out-of-fold distances: what a distance says against each kind of rival.

A logistic fit gives the ratio. It is held within what the sample could show if its next rival, or
its next own work, were the most misleading possible, after Vergeer and others (2016).
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from brushprint.arrays import Indices, Mask, Matrix, Vector
from brushprint.models.authentication.reference import Reference
from brushprint.models.authentication.work_kinds import (
    HAND_MADE,
    IMITATIONS,
    MACHINE_MADE,
    OTHER_ART,
    OTHER_PAINTERS,
    OWN_WORKS,
)
from model_training.folds import group_numbers
from model_training.selection import central_interval

_GRID = np.linspace(0, 4, 81)
"""Distances in thresholds. Beyond the last, the ratio stays as it is."""
_RESAMPLES, _FOLDS, _NEWTON_STEPS = 200, 10, 25
_RIDGE = 1e-3
"""Keeps the slope finite where the two kinds do not overlap."""


@dataclass(frozen=True)
class Sample:
    distances: Vector
    """In thresholds."""
    groups: Indices
    """Works of one group, such as one forger's, are not independent."""

    def __getitem__(self, rows: Mask | Indices) -> Sample:
        return Sample(self.distances[rows], self.groups[rows])


def reference_of(
    samples: Mapping[str, Sample], threshold: float, seed: int
) -> tuple[Reference, dict[str, Any]]:
    """The reference of a model with this threshold, and figures on its ratios for the card."""
    own, ratios, figures = samples[OWN_WORKS], {}, {}
    for kind in _tested_kinds(samples):
        ratios[kind] = np.vstack([_GRID * threshold, _curves(own, samples[kind], seed)])
        figures[kind] = _calibration(own, samples[kind])
    distances = {kind: sample.distances * threshold for kind, sample in samples.items()}
    return Reference(distances, ratios), figures


def _tested_kinds(samples: Mapping[str, Sample]) -> list[str]:
    """Imitations are pooled only if the list did not say how each was made."""
    sizes = {kind: len(sample.distances) for kind, sample in samples.items()}
    unsaid = sizes.get(IMITATIONS, 0) > sizes.get(HAND_MADE, 0) + sizes.get(MACHINE_MADE, 0)
    kinds = [OTHER_PAINTERS, *[IMITATIONS] * unsaid, HAND_MADE, MACHINE_MADE, OTHER_ART]
    return [kind for kind in kinds if kind in samples]


def log_ratios(own: Sample, rivals: Sample, at: Vector, counts: tuple[int, int]) -> Vector:
    """Natural logarithms. `counts` are the independent groups behind each sample."""
    distances = np.r_[own.distances, rivals.distances]
    is_own = np.arange(len(distances)) < len(own.distances)
    weights = np.where(is_own, 0.5 / is_own.sum(), 0.5 / (~is_own).sum())
    design, line = _terms(distances), np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        fitted = expit(design @ line)
        curvature = (design.T * (weights * fitted * (1 - fitted))) @ design + _RIDGE * np.eye(2)
        step = np.linalg.solve(curvature, design.T @ (weights * (is_own - fitted)) - _RIDGE * line)
        line += step
        if np.abs(step).max() < 1e-4:
            break
    if line[1] > 0:  # Lying farther out must never speak for the artist.
        return np.zeros(len(at))
    most = _bound(own.distances, rivals.distances, counts[1])
    least = -_bound(-rivals.distances, -own.distances, counts[0])
    return np.asarray(np.clip(_terms(at) @ line, least, most))


def _terms(distances: Vector) -> Matrix:
    return np.column_stack([np.ones(len(distances)), np.minimum(distances, _GRID[-1]) - 1])


def _bound(favoured: Vector, others: Vector, other_groups: int) -> float:
    """The best log ratio of the shares below any one value, with one more group of others there."""
    cuts = np.sort(favoured)
    ours = cuts.searchsorted(cuts, "right") / len(cuts)
    theirs = np.sort(others).searchsorted(cuts, "right") / len(others)
    return float(np.log(np.max(ours * (other_groups + 1) / (theirs * other_groups + 1))))


def _group_counts(own: Sample, rivals: Sample) -> tuple[int, int]:
    return len(np.unique(own.groups)), len(np.unique(rivals.groups))


def _curves(own: Sample, rivals: Sample, seed: int) -> Matrix:
    """The log ratio along `_GRID`, and its 95% interval from a bootstrap of whole groups."""
    random, counts = np.random.default_rng(seed), _group_counts(own, rivals)
    drawn = [
        log_ratios(_resampled(own, random), _resampled(rivals, random), _GRID, counts)
        for _ in range(_RESAMPLES)
    ]
    low, high = np.array([central_interval(column) for column in np.transpose(drawn)]).T
    best = log_ratios(own, rivals, _GRID, counts)
    return np.array([best, np.minimum(low, best), np.maximum(high, best)])


def _resampled(sample: Sample, random: np.random.Generator) -> Sample:
    groups = group_numbers(sample.groups)
    count = groups.max() + 1
    times = np.bincount(random.integers(count, size=count), minlength=count)
    return sample[np.repeat(np.arange(len(groups)), times[groups])]


def cllr(of_own: Vector, of_rivals: Vector) -> float:
    """The cost of trusting these log ratios: 0 at best, and 1 if they say nothing."""
    cost = np.logaddexp(0, -of_own).mean() + np.logaddexp(0, of_rivals).mean()
    return float(cost / np.log(4))


def _calibration(own: Sample, rivals: Sample) -> dict[str, Any]:
    """Each work's ratio, from a fit without its group."""
    groups = _group_counts(own, rivals)
    figures: dict[str, Any] = {"groups": groups[1]}
    if min(groups) < 2:
        return figures
    own_folds, rival_folds = (group_numbers(it.groups) % _FOLDS for it in (own, rivals))
    of_own, of_rivals = np.empty(len(own_folds)), np.empty(len(rival_folds))
    for fold in range(_FOLDS):
        rest = own[own_folds != fold], rivals[rival_folds != fold]
        for logs, sample, folds in ((of_own, own, own_folds), (of_rivals, rivals, rival_folds)):
            tested = folds == fold
            logs[tested] = log_ratios(*rest, sample.distances[tested], _group_counts(*rest))
    return figures | {
        "cllr": cllr(of_own, of_rivals),
        "highest_ratio_of_a_rival": float(np.exp(of_rivals.max())),
    }
