"""How often something happened to a set of works, with a 95% interval."""

from typing import Any

import numpy as np
from scipy.special import betaincinv, stdtrit

from brushprint.arrays import Indices, Mask, Vector

_TAIL = 0.025


def share_of(events: Mask, groups: Indices) -> dict[str, Any]:
    """The exact binomial interval, widened as far as the works of a group behave alike.

    After Korn and Graubard (1998). It reaches 0 or 1 only if the share itself does.
    """
    rate, works = float(events.mean()), independent_works(events, groups)
    hits, misses = rate * works, (1 - rate) * works
    low = betaincinv(hits, misses + 1, _TAIL) if hits else 0
    high = betaincinv(hits + 1, misses, 1 - _TAIL) if misses else 1
    return {"total": len(events), "rate": rate, "interval": [float(low), float(high)]}


def independent_works(values: Vector | Mask, groups: Indices) -> float:
    """How many unrelated works would say as much. One group's share is about that group alone."""
    _, numbers, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    works, count = len(values), len(sizes)
    if count == 1:
        return works
    errors = values - values.mean()
    # The jackknife's variance: a large group pulls the mean to itself, which hides its error.
    shifts = np.bincount(numbers, errors) / (1 - sizes / works)
    by_group = np.sum(shifts**2) * (count - 1) / count
    by_work = np.sum(errors**2) * works / (works - 1)
    design_effect = max(1, by_group / by_work) if by_work else 1
    # Few groups measure their own spread badly.
    trust = (stdtrit(works - 1, _TAIL) / stdtrit(count - 1, _TAIL)) ** 2
    if_groups_were_single_works = works**2 / np.sum(sizes**2)
    return float(max(works * trust / design_effect, if_groups_were_single_works))
