"""Whether a candidate is no worse than a baseline, from their answers on the same pictures."""

from dataclasses import dataclass
from math import ceil, log, sqrt
from statistics import NormalDist
from typing import Literal

import numpy as np
from scipy.optimize import bisect
from scipy.special import betaincc

from brushprint.arrays import Indices, Mask
from model_training.outcomes import SIGNIFICANCE
from model_training.shares import independent_works

MARGIN = 0.05
"""The loss of accuracy that "no worse" rules out, unless the user gives another."""

type Finding = Literal["better", "no_worse", "slightly_worse", "worse", "undecided"]


@dataclass(frozen=True)
class Comparison:
    kind: str
    pictures: int
    baseline_correct: int
    candidate_correct: int
    lost: int
    """Pictures that only the baseline gets right."""
    gained: int
    difference: float
    """The candidate's accuracy less the baseline's."""
    interval: tuple[float, float]
    """90%, so that its lower end is the loss that a one-sided test at 5% rules out."""
    p_value: float
    """For the hypothesis that the candidate's accuracy is lower by the margin or more."""
    no_worse: bool
    """That hypothesis is rejected."""
    finding: Finding


def compare(
    kind: str, baseline: Mask, candidate: Mask, groups: Indices, margin: float
) -> Comparison:
    """Compare two models, given which pictures of one kind each got right."""
    changes = candidate.astype(int) - baseline
    pictures, lost, gained = len(changes), int(np.sum(changes < 0)), int(np.sum(changes > 0))
    # The pictures of one group say less than as many unrelated ones.
    worth = independent_works(changes, groups) / pictures
    tried, losses, gains = worth * pictures, worth * lost, worth * gained
    p_value = non_inferiority(tried, losses, gains, margin)
    no_worse = p_value <= SIGNIFICANCE
    low, high = -_greatest_loss(tried, losses, gains), _greatest_loss(tried, gains, losses)
    differs = _mcnemar(losses, gains) <= SIGNIFICANCE or low > margin or high < -margin
    return Comparison(
        kind=kind,
        pictures=pictures,
        baseline_correct=int(baseline.sum()),
        candidate_correct=int(candidate.sum()),
        lost=lost,
        gained=gained,
        difference=(gained - lost) / pictures,
        interval=(low, high),
        p_value=p_value,
        no_worse=no_worse,
        finding=_finding(gained - lost if differs else 0, no_worse),
    )


def non_inferiority(pictures: float, lost: float, gained: float, margin: float) -> float:
    """The one-sided p-value of Tango's score test for paired proportions."""
    # The likeliest chance of a gain, were the candidate worse by exactly the margin.
    linear = margin * (2 * pictures + gained - lost) - gained - lost
    constant = -gained * margin * (1 - margin)
    gain = (sqrt(max(linear**2 - 8 * pictures * constant, 0)) - linear) / (4 * pictures)
    variance = pictures * (2 * gain + margin * (1 - margin))
    if variance <= 0:
        return 1.0
    p_value = NormalDist().cdf((lost - gained - pictures * margin) / sqrt(variance))
    # With no gains that test passes too readily, and the exact binomial one applies.
    return p_value if gained else max(p_value, _at_most(lost, pictures, max(margin, 0)))


def pictures_needed(margin: float) -> int:
    """How many unrelated pictures it takes to pass, if the two models agree on them all."""
    return ceil(log(SIGNIFICANCE) / log(1 - margin))


def _greatest_loss(pictures: float, lost: float, gained: float) -> float:
    """The narrowest margin at which the candidate would pass."""

    def excess(margin: float) -> float:
        return non_inferiority(pictures, lost, gained, margin) - SIGNIFICANCE

    widest = 1 - 1e-9
    return 1.0 if excess(widest) > 0 else float(bisect(excess, -widest, widest, xtol=1e-6))


def _mcnemar(lost: float, gained: float) -> float:
    """The exact two-sided p-value of no difference."""
    return 2 * _at_most(min(lost, gained), lost + gained, 0.5)


def _finding(clear_gain: int, no_worse: bool) -> Finding:
    if clear_gain < 0:
        return "slightly_worse" if no_worse else "worse"
    if no_worse:
        return "better" if clear_gain else "no_worse"
    return "undecided"


def _at_most(events: float, trials: float, chance: float) -> float:
    """The binomial distribution, for counts that need not be whole."""
    return float(betaincc(events + 1, trials - events, chance)) if events < trials else 1.0
