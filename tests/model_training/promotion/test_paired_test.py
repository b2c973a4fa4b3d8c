import numpy as np
import pytest
from scipy.stats import norm

from model_training.promotion.paired_test import compare, non_inferiority


def test_with_no_margin_it_is_mcnemars_test():
    assert non_inferiority(100, 4, 12, 0) == pytest.approx(norm.cdf((4 - 12) / 4))


@pytest.mark.parametrize(("gain", "least", "most"), [(0.03, 0.03, 0.065), (0.08, 0.75, 1)])
def test_how_often_a_candidate_passes(gain, least, most):
    """It loses 8% of the pictures, so it is worse by exactly the margin, or else as good."""
    draws = np.random.default_rng(0).multinomial(500, [0.08, gain, 0.92 - gain], 4000)
    passed = [non_inferiority(500, lost, gained, 0.05) <= 0.05 for lost, gained, _ in draws]
    assert least < np.mean(passed) < most


def test_a_small_holdout_passes_only_a_candidate_that_loses_nothing():
    live = np.arange(20) > 0
    assert compare("own_works", live, live, 0.05).no_worse
    assert not compare("own_works", live, live[::-1], 0.05).no_worse
