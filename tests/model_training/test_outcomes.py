import numpy as np
import pytest
from scipy.stats import fisher_exact

from model_training.outcomes import Outcomes


def outcomes(own_accepted, own_rejected, rivals_accepted, rivals_rejected):
    counts = [own_accepted, own_rejected, rivals_accepted, rivals_rejected]
    distances = np.repeat([0.0, 2.0, 0.0, 2.0], counts)
    return Outcomes(np.repeat([True, True, False, False], counts), distances, np.ones(sum(counts)))


def test_the_papers_own_result_beats_chance():
    result = outcomes(60, 4, 7, 8)
    assert result.figures()["accuracy"] == pytest.approx(0.8608, abs=5e-5)
    assert result.chance() == pytest.approx(fisher_exact([[60, 4], [7, 8]], "greater").pvalue)
    assert result.beats_chance()


def test_always_answering_yes_does_not():
    result = outcomes(64, 0, 15, 0)
    assert result.figures()["accuracy"] == result.figures()["majority_baseline"] == 64 / 79
    assert not result.beats_chance()
