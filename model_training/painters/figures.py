"""How well probabilities name painters.

`probabilities` has a column for each painter and a last one for `unknown`. `truth` is the
painter's column, or −1 for a work by none of them.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix
from brushprint.models.model import Figures
from model_training.shares import share_of

SURE = 0.8
_BANDS = (0, 0.2, 0.4, 0.6, SURE, 0.9, 1)
_CONFUSIONS = 25


def figures(probabilities: Matrix, truth: Indices, groups: Indices) -> Figures:
    """Each share with its interval. One that no work bears on is left out."""
    known, ranks = truth >= 0, _ranks(probabilities, truth)
    sure = probabilities[:, :-1].max(axis=1) >= SURE
    shares: dict[str, tuple[Mask, Mask]] = {
        "first": (ranks < 1, known),
        "first_three": (ranks < 3, known),
        "sure": (sure, known),
        "sure_right": (ranks < 1, known & sure),
        "unknown_named": (sure, ~known),
    }
    return {
        name: {"count": int(events[rows].sum()), **share_of(events[rows], groups[rows])}
        for name, (events, rows) in shares.items()
        if rows.any()
    }


def per_painter(
    probabilities: Matrix, truth: Indices, groups: Indices, names: Sequence[str]
) -> list[Figures]:
    ranks = _ranks(probabilities, truth)
    return [
        {
            "name": names[column],
            **share_of(ranks[truth == column] < 1, groups[truth == column]),
            "first_three": float(np.mean(ranks[truth == column] < 3)),
        }
        for column in np.unique(truth[truth >= 0])
    ]


def confusions(probabilities: Matrix, truth: Indices, names: Sequence[str]) -> list[Figures]:
    """The mistakes that take the largest share of a painter's works."""
    best, works = probabilities[:, :-1].argmax(axis=1), Counter(truth.tolist())
    wrong = (truth >= 0) & (best != truth)
    pairs = Counter(zip(truth[wrong].tolist(), best[wrong].tolist(), strict=True))
    worst = sorted(pairs, key=lambda pair: (-pairs[pair] / works[pair[0]], pair))[:_CONFUSIONS]
    return [
        {"by": names[by], "taken_for": names[other], "count": pairs[by, other], "total": works[by]}
        for by, other in worst
    ]


def reliability(probabilities: Matrix, truth: Indices, groups: Indices) -> list[Figures]:
    """How often the first painter is right, by his probability, on known painters' works."""
    best, right = probabilities[:, :-1].max(axis=1), _ranks(probabilities, truth) < 1
    bands = np.digitize(best, _BANDS[1:-1])
    return [
        {
            "band": list(band),
            "mean": float(best[rows].mean()),
            **share_of(right[rows], groups[rows]),
        }
        for number, band in enumerate(pairwise(_BANDS))
        if (rows := (truth >= 0) & (bands == number)).any()
    ]


def _ranks(probabilities: Matrix, truth: Indices) -> Indices:
    """From 0, among the painters. A tie counts against the right one."""
    own = probabilities[np.arange(len(truth)), truth]
    ranks: Indices = (probabilities[:, :-1] >= own[:, None]).sum(axis=1) - 1
    return ranks
