"""Cross-validation and bootstraps of the rule (Liu, Chan and Yao, sections 5.2 and 6.3)."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector
from brushprint.parallel import map_in_order
from model_training.outcomes import Outcomes
from model_training.selection import FEATURE_COUNT, central_interval, own_first, resample
from model_training.selection_kernels import judge_folds

_FOLDS_IN_A_TASK = 100


@dataclass(frozen=True)
class Bootstrap:
    """The cross-validated accuracy on each resampled data set."""

    as_published: Vector
    """Copies of the tested work stay in its training fold, which flatters the method."""
    copies_left_out: Vector

    def figures(self) -> dict[str, Any]:
        return {
            name: {
                "mean": float(accuracies.mean()),
                "median": float(np.median(accuracies)),
                "standard_deviation": float(accuracies.std(ddof=len(accuracies) > 1)),
                "interval": list(central_interval(accuracies)),
            }
            for name, accuracies in vars(self).items()
        }


def cross_validate(
    rows: Matrix, own: Mask, folds: Indices, *, selecting: bool
) -> tuple[Outcomes, Indices]:
    """Judge each fold by a rule fitted without it; also give each fold's chosen columns.

    If `selecting`, five columns are chosen anew inside each fold. Otherwise all are used.
    """
    tasks = folds // _FOLDS_IN_A_TASK
    work = partial(_judge, rows, own, folds, np.ones(len(own)), np.zeros(len(own)), selecting)
    masks = [tasks == task for task in np.unique(tasks)]
    distances, thresholds, chosen = zip(*map_in_order(work, masks, "Folds"), strict=True)
    return Outcomes(own, np.fmax.reduce(distances), np.fmax.reduce(thresholds)), np.vstack(chosen)


def bootstrap(
    rows: Matrix, own: Mask, folds: Indices, *, selecting: bool, samples: int, seed: int
) -> Bootstrap:
    """Repeat `cross_validate` on stratified resamples. One seed gives the same resamples."""
    work = partial(_resampled_accuracies, rows, own, folds, selecting)
    seeds = np.random.SeedSequence(seed).spawn(samples)
    return Bootstrap(*np.array(list(map_in_order(work, seeds, "Bootstraps"))).T)


def _resampled_accuracies(
    rows: Matrix, own: Mask, folds: Indices, selecting: bool, seed: np.random.SeedSequence
) -> tuple[float, float]:
    drawn, counts = np.unique(resample(own, np.random.default_rng(seed)), return_counts=True)
    rows, own, folds = rows[drawn], own[drawn], folds[drawn]

    def correct(left: Vector, tested: Mask) -> Mask:
        distances, thresholds, _ = _judge(rows, own, folds, 1.0 * counts, left, selecting, tested)
        return Outcomes(own, distances, thresholds).correct

    without_copies = correct(np.zeros(len(own)), np.ones(len(own), bool))
    # Only the folds that hold a repeated work differ between the two readings.
    repeated = np.isin(folds, folds[counts > 1])
    with_copies = np.where(repeated, correct(counts - 1.0, repeated), without_copies)
    return (
        float(np.average(with_copies, weights=counts)),
        float(np.average(without_copies, weights=counts)),
    )


def _judge(
    rows: Matrix,
    own: Mask,
    folds: Indices,
    counts: Vector,
    left: Vector,
    selecting: bool,
    tested: Mask,
) -> tuple[Vector, Vector, Indices]:
    """`judge_folds` for the `tested` folds, in the rows' own order; other rows get NaN."""
    table, split, order = own_first(rows, own)
    numbers = np.full(len(own), -1)
    numbers[tested] = np.unique(folds[tested], return_inverse=True)[1]
    distances, thresholds, chosen = judge_folds(
        table, split, counts[order], left[order], numbers[order], FEATURE_COUNT if selecting else 0
    )
    restored = np.argsort(order)
    return distances[restored], thresholds[restored], chosen
