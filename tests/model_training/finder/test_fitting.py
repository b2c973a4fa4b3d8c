import numpy as np
import pytest

from brushprint.features.finder.network import CELLS, SPLIT, hidden_states, outputs
from model_training.finder.fitting import SCENE_WEIGHT, Lessons, gradients, initial_weights


def loss(weights, lessons):
    paint, glare, scene = outputs(weights, hidden_states(weights, lessons.features)[-1])

    def cross_entropy(odds, truth):
        return np.nansum(np.logaddexp(0, odds) - odds * truth)

    maps = cross_entropy(paint, lessons.paint) + cross_entropy(glare, lessons.glare)
    return maps / CELLS**2 + SCENE_WEIGHT * cross_entropy(scene, lessons.scene)


def test_gradients_agree_with_finite_differences():
    random = np.random.default_rng(0)
    paint, glare = random.random((2, 2, CELLS, CELLS))
    paint[0, :9] = np.nan
    lessons = Lessons(
        random.normal(size=(2, CELLS // SPLIT, CELLS // SPLIT, 5)), paint, glare, np.array([0.0, 1])
    )
    weights = {name: each.astype(float) for name, each in initial_weights(5, random).items()}
    for name, gradient in gradients(weights, lessons).items():
        step = 1e-8 * random.normal(size=gradient.shape)
        above, below = (loss(weights | {name: weights[name] + s}, lessons) for s in (step, -step))
        assert (above - below) / 2e-8 == pytest.approx((gradient * step).sum() / 1e-8, rel=1e-2)
