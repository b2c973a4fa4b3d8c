"""Whether a candidate is no worse than the live model, from their answers on the same pictures."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from brushprint.arrays import Mask

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Comparison:
    kind: str
    pictures: int
    live_correct: int
    candidate_correct: int
    lost: int
    """Pictures that only the live model gets right."""
    gained: int
    p_value: float
    """For the hypothesis that the candidate's accuracy is lower by the margin or more."""
    no_worse: bool
    """That hypothesis is rejected, or the candidate loses no picture at all."""


def compare(kind: str, live: Mask, candidate: Mask, margin: float) -> Comparison:
    """Compare two models, given which pictures of one kind each got right."""
    lost, gained = int((live & ~candidate).sum()), int((candidate & ~live).sum())
    p_value = non_inferiority(len(live), lost, gained, margin)
    return Comparison(
        kind=kind,
        pictures=len(live),
        live_correct=int(live.sum()),
        candidate_correct=int(candidate.sum()),
        lost=lost,
        gained=gained,
        p_value=p_value,
        no_worse=lost == 0 or p_value <= SIGNIFICANCE,
    )


def non_inferiority(pictures: int, lost: int, gained: int, margin: float) -> float:
    """The one-sided p-value of Tango's score test for paired proportions."""
    # The likeliest chance of a gain, were the candidate worse by exactly the margin.
    linear = margin * (2 * pictures - gained + lost) - gained - lost
    constant = -gained * margin * (1 - margin)
    gain = (sqrt(linear**2 - 8 * pictures * constant) - linear) / (4 * pictures)
    variance = pictures * (2 * gain + margin * (1 - margin))
    if not variance:
        return 0.5
    return NormalDist().cdf((lost - gained - pictures * margin) / sqrt(variance))
