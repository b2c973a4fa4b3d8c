"""The doubt of each attribution, with its own work left out of all that is learned."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, logsumexp

from brushprint.arrays import Indices, Vector
from model_training.audit.calibration import WRONG_SHARE
from model_training.audit.learning import Learned
from model_training.audit.pictures import Pictures

FEWEST_OTHERS = 5
"""An object is judged if its artist has this many other works."""
_BLOCK = 1024


@dataclass(frozen=True)
class Doubts:
    """A value for each of the catalogue's pictures."""

    doubts: Vector
    """The probability that the attribution is wrong; NaN where the artist has too few works."""
    likelier: Indices
    """The likeliest painter, where the picture speaks against its attribution; or else −1."""
    compared: Indices
    """How many other works of the artist there are."""


def judge(pictures: Pictures, namesakes: Sequence[tuple[int, int]] = ()) -> Doubts:
    """`namesakes` are painters who may be one person, so neither counts against the other."""
    examples, count = pictures.examples(), pictures.catalogued
    owners = pictures.painters[examples]
    sizes = np.bincount(owners[owners >= 0], minlength=pictures.painters.max() + 1)
    owner_of_work = np.full(pictures.works.max() + 1, -1)
    owner_of_work[pictures.works[examples]] = owners
    painters = pictures.painters[:count]
    compared = sizes[painters] - (owner_of_work[pictures.works[:count]] == painters)

    doubts, likelier = np.full(count, np.nan), np.full(count, -1)
    if len(judged := np.flatnonzero(compared >= FEWEST_OTHERS)):
        learned = Learned(pictures, examples, np.flatnonzero(sizes >= FEWEST_OTHERS), namesakes)
        weights = learned.weights()
        for rows in np.array_split(judged, 1 + len(judged) // _BLOCK):
            doubts[rows], likelier[rows] = _weighed(rows, learned, weights)
    return Doubts(doubts, likelier, compared)


def _weighed(rows: Indices, learned: Learned, weights: Vector) -> tuple[Vector, Indices]:
    """Bayes' rule, between the attributed painter and all the others together."""
    evidence, own = learned.evidence(rows), (np.arange(len(rows)), learned.classes[rows])
    odds = evidence.log_odds(weights).astype(float)
    best, for_own = odds.argmax(axis=1), odds[own]
    odds[own] = -np.inf
    log_ratio = logsumexp(odds, axis=1) - for_own + logit(np.exp(evidence.log_priors[own]))
    is_named = (log_ratio > 0) & (best != own[1])
    likelier = np.where(is_named, np.append(learned.painters, -1)[best], -1)
    return expit(logit(WRONG_SHARE) + log_ratio), likelier
