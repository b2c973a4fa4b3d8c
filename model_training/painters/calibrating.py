"""Fitting the step from scores to probabilities."""

from dataclasses import astuple

import numpy as np
from scipy.optimize import minimize

from brushprint.arrays import Matrix, Vector
from brushprint.models.painters.scoring import OTHERS, USUAL_WORKS, Calibration, Standings
from model_training.folds import group_numbers, splits
from model_training.painters.learning import USUAL_EVENING, Trials

_USUAL = Calibration(
    sharpness=24,
    evening=USUAL_EVENING,
    narrowness_weight=5,
    unknown_level=3.5,
    others_weight=4,
    best_weight=10,
)
_LEEWAY = np.array([6, 0.15, 2, 2, 4, 3])
"""How far each number may be expected to lie from the usual one. It steadies a small set's fit."""
_FOLDS = 5


def unknown_share(painters: int) -> float:
    """The share of pictures that probabilities suppose to be by unknown painters.

    The fewer painters a model knows, the more of what it is shown will be by others.
    """
    return float(np.clip(1.6 / painters**0.5, 0.2, 0.5))


def calibrate(trials: Trials, standings: Standings, start: Calibration = _USUAL) -> Calibration:
    """The likeliest calibration, with each known painter counting alike, and each unknown one."""
    weights, usual = _weights(trials, len(standings.works)), np.array(astuple(_USUAL))
    rows, sizes = np.arange(len(weights)), np.log(standings.works / USUAL_WORKS)

    def loss(steps: Vector) -> tuple[float, Vector]:
        calibration = Calibration(*(usual + steps * _LEEWAY))
        errors = calibration.probabilities(trials.scores, standings)
        surprise = -weights @ np.log(errors[rows, trials.truth] + 1e-30)
        errors[rows, trials.truth] -= 1
        errors *= weights[:, None]
        evened, of_unknown = calibration.evened(trials.scores, standings), errors[:, -1]
        best = evened.argmax(axis=1)
        pulls = np.einsum("ij,ij->j", errors[:, :-1], evened)
        best_pulls = np.bincount(best, of_unknown * evened[rows, best], len(sizes))
        slopes = [
            pulls.sum(),
            -(calibration.sharpness * pulls + calibration.best_weight * best_pulls) @ sizes,
            -errors[:, :-1].sum(axis=0) @ standings.narrowness,
            of_unknown.sum(),
            of_unknown @ trials.scores[:, OTHERS:].sum(axis=1),
            best_pulls.sum(),
        ]
        return float(surprise + steps @ steps / 2), slopes * _LEEWAY + steps

    first = (astuple(start) - usual) / _LEEWAY
    steps = minimize(loss, first, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return Calibration(*(usual + steps * _LEEWAY).round(4).tolist())


def out_of_fold(trials: Trials, standings: Standings, start: Calibration, seed: int) -> Matrix:
    """Each trial's probabilities, by a calibration that did not see its group."""
    groups = group_numbers(trials.groups)
    folds = np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % _FOLDS
    found = np.empty((len(folds), len(standings.works) + 1))
    for training, test in splits(folds):
        calibration = calibrate(trials[training], standings, start)
        found[test] = calibration.probabilities(trials.scores[test], standings)
    return found


def _weights(trials: Trials, painters: int) -> Vector:
    """They sum to the number of known works."""
    known, weights = (trials.truth >= 0) & trials.telling, np.zeros(len(trials.truth))
    for rows, labels, share in (
        (known, trials.truth, 1 - unknown_share(painters)),
        (trials.truth < 0, trials.groups, unknown_share(painters)),
    ):
        _, numbers, sizes = np.unique(labels[rows], return_inverse=True, return_counts=True)
        weights[rows] = share * known.sum() / (len(sizes) * sizes[numbers])
    return weights
