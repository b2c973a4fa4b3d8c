import numpy as np
import pytest
from scipy.stats import binomtest

from model_training.shares import share_of


@pytest.mark.parametrize(("count", "total"), [(27, 30), (24, 25), (1, 12), (0, 9), (9, 9), (1, 1)])
def test_unrelated_works_and_those_of_one_source_get_the_exact_interval(count, total):
    exact = binomtest(count, total).proportion_ci(method="exact")
    for groups in (np.arange(total), np.zeros(total, int)):
        share = share_of(np.arange(total) < count, groups)
        assert share["interval"] == pytest.approx(list(exact))
        assert (share["total"], share["rate"]) == (total, count / total)


def test_ten_photographs_of_each_work_say_no_more_than_one():
    works = np.repeat(np.arange(30), 10)
    assert share_of(works < 27, works)["interval"] == pytest.approx([0.735, 0.979], abs=1e-3)


@pytest.mark.parametrize("sizes", [[48, 12, 9, 6, 4, 2, 2, 1, 1], [8] * 30, [1] * 20 + [3] * 5])
def test_the_interval_covers_the_true_share_when_sources_differ(sizes):
    random, groups = np.random.default_rng(0), np.repeat(np.arange(len(sizes)), sizes)
    covered = []
    for _ in range(400):
        of_sources = random.beta(1.2, 2.8, len(sizes))
        low, high = share_of(random.random(len(groups)) < of_sources[groups], groups)["interval"]
        covered.append(low <= 0.3 <= high)
    assert np.mean(covered) >= 0.9
