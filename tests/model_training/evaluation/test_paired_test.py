import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import beta, multinomial, norm

from model_training.evaluation.paired_test import compare, non_inferiority, pictures_needed


def compared(pictures, lost=0, gained=0, group_size=1):
    rows = np.arange(pictures)
    return compare("kind", rows < pictures - gained, rows >= lost, rows // group_size, 0.05)


def chance_of_passing(pictures, loss, gain):
    counts = [(lost, gained) for lost in range(70) for gained in range(70)]
    passing = [
        (*pair, pictures - sum(pair))
        for pair in counts
        if sum(pair) <= pictures and non_inferiority(pictures, *pair, 0.05) <= 0.05
    ]
    return multinomial.pmf(passing, pictures, [loss, gain, 1 - loss - gain]).sum()


def test_with_no_margin_it_is_mcnemars_test():
    assert non_inferiority(100, 4, 12, 0) == pytest.approx(norm.cdf((4 - 12) / 4))


@pytest.mark.parametrize(("lost", "gained", "margin"), [(4, 52, -0.3), (36, 2, 0.2), (3, 9, 0.05)])
def test_the_variance_is_that_of_the_likeliest_case_at_the_margin(lost, gained, margin):
    def surprise(gain):
        chances = [gain + margin, gain, 1 - 2 * gain - margin]
        return -multinomial.logpmf([lost, gained, 139 - lost - gained], 139, chances)

    bounds = max(0, -margin), (1 - margin) / 2
    gain = minimize_scalar(surprise, bounds=bounds, options={"xatol": 1e-9}).x
    score = (lost - gained - 139 * margin) / np.sqrt(139 * (2 * gain + margin - margin**2))
    assert non_inferiority(139, lost, gained, margin) == pytest.approx(norm.cdf(score), 1e-4)


@pytest.mark.parametrize("pictures", [10, 52, 150, 500])
def test_a_candidate_that_is_worse_by_the_margin_passes_one_time_in_twenty_at_most(pictures):
    for gain in (0, 0.005, 0.03):
        assert chance_of_passing(pictures, gain + 0.05, gain) < 0.055


def test_an_equal_candidate_mostly_passes_a_large_holdout():
    assert chance_of_passing(500, 0.08, 0.08) > 0.75


def test_agreement_on_a_few_pictures_shows_nothing():
    assert compared(10).finding == "undecided"
    assert pictures_needed(0.05) == 59
    assert (compared(58).no_worse, compared(59).no_worse) == (False, True)


def test_the_pictures_of_a_group_count_for_less():
    assert compared(100).no_worse
    assert not compared(100, group_size=25).no_worse


@pytest.mark.parametrize(
    ("counts", "finding"),
    [
        ((200, 3, 3), "no_worse"),
        ((200, 0, 5), "no_worse"),
        ((200, 0, 6), "better"),
        ((200, 8, 2), "undecided"),
        ((200, 20, 2), "worse"),
        ((2000, 30, 2), "slightly_worse"),
        ((5, 5, 0), "worse"),
        ((1, 1, 0), "undecided"),
    ],
)
def test_findings_and_intervals_agree_with_the_test(counts, finding):
    comparison = compared(*counts)
    low, high = comparison.interval
    assert comparison.finding == finding
    assert low <= comparison.difference < high
    assert comparison.no_worse == (low > -0.05)


def test_with_no_gains_the_greatest_loss_is_clopper_and_pearsons():
    assert compared(80, lost=2).interval[0] == pytest.approx(-beta.ppf(0.95, 3, 78), abs=1e-5)
