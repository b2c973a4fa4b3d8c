"""The closed forms against their slow twins, which learn again without the example."""

import numpy as np
import pytest

from brushprint.arrays import unit_rows
from model_training.audit import scores
from model_training.audit.scores import Discriminant, Ridge

CLASSES = np.repeat([0, 1, 2, -1], [70, 12, 6, 5])
RANDOM = np.random.default_rng(0)
UNITS = unit_rows(RANDOM.normal(size=(len(CLASSES), 40)) + 3 * np.eye(40)[CLASSES]).astype("f4")
LEFT_OUT = [0, 75, 85, 90, -1]


def plain_ridge(unit, kept):
    rows = np.c_[UNITS, np.ones(len(UNITS))][kept]
    weights = np.where(CLASSES == 0, scores._USUAL_WORKS / 70, 1)[kept, None]
    system = rows.T @ (weights * rows) + scores._RIDGE * np.eye(41)
    targets = CLASSES[kept, None] == np.arange(3)
    return np.append(unit, 1) @ np.linalg.solve(system, rows.T @ (weights * targets))


def plain_distances(unit, kept):
    kept = kept & (CLASSES >= 0)
    means = np.array([UNITS[kept & (each == CLASSES)].mean(axis=0) for each in range(3)])
    residuals = UNITS[kept] - means[CLASSES[kept]]
    scatter = residuals.T @ residuals + scores._SHRINKAGE * 88 / 40 * np.eye(40)
    return np.array([(unit - mean) @ np.linalg.solve(scatter, unit - mean) for mean in means])


@pytest.fixture(params=[0, 0.05], ids=["the example itself", "another photograph"])
def units(request):
    noise = np.random.default_rng(1).normal(size=(len(LEFT_OUT), 40))
    return unit_rows(UNITS[LEFT_OUT] + request.param * noise).astype("f4")


def test_ridge_scores_are_those_learned_without_the_example(units):
    found = Ridge(UNITS, CLASSES, 3).scores(units, np.array(LEFT_OUT))
    for unit, example, row in zip(units, LEFT_OUT, found, strict=True):
        assert row == pytest.approx(plain_ridge(unit, np.arange(93) != example), abs=1e-5)


def test_the_discriminant_is_that_learned_without_the_example(units):
    discriminant = Discriminant(UNITS, CLASSES, 3)
    found = discriminant.scores(units, np.array(LEFT_OUT))
    for unit, example, row in zip(units, LEFT_OUT, found, strict=True):
        kept = np.arange(93) != example
        sizes = np.bincount(CLASSES[kept & (CLASSES >= 0)])
        expected = (discriminant._spread / sizes - plain_distances(unit, kept)) * 88 / 2
        assert row - row[0] == pytest.approx(expected - expected[0], abs=1e-3)
