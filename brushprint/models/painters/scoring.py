"""From a code to a score for each painter, and from scores to probabilities.

Scores have a column for each painter, then one for `OTHERS` and one for `NO_ART`.
"""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector

OTHERS, NO_ART = -2, -1
"""The columns of works by none of the painters, and of photographs, pages of text and the like."""
USUAL_WORKS = 50
_SURELY_NO_ART = 0.45
_NAME_SHARPNESS, _NAME_WEIGHT = 80, 0.35


def softmax(logits: Matrix) -> Matrix:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Matrix = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def name_scores(cosines: Matrix, painters: int) -> Matrix:
    """What the encoder says before any training, from a picture's cosine to each painter's name.

    Names beyond the first `painters` are those of others.
    """
    shares = _NAME_WEIGHT * softmax(_NAME_SHARPNESS * cosines)
    others = shares[:, painters:].sum(axis=1)
    return np.column_stack([shares[:, :painters], others, np.zeros_like(others)])


def is_no_art(scores: Matrix) -> Mask:
    no_art: Mask = scores[:, NO_ART] >= scores.max(axis=1).clip(_SURELY_NO_ART)
    return no_art


@dataclass(frozen=True)
class Standings:
    """What training saw of each painter."""

    works: Indices
    narrowness: Vector
    """How far his own works' scores lie above the usual painter's, when they are left out."""


@dataclass(frozen=True)
class Calibration:
    sharpness: float
    """Turns a score into a logit."""
    evening: float
    """Fewer works give lower scores. Each is divided by its painter's count to this power."""
    narrowness_weight: float
    """A painter whose works are all alike scores high for his followers' too, so he needs more."""
    unknown_level: float
    """The logit of `unknown`, which a painter's must pass."""
    others_weight: float
    """How far a likeness to others' works raises that level."""
    best_weight: float
    """How far the best score raises it: an unknown painter may work just as a known one does."""

    def evened(self, scores: Matrix, standings: Standings) -> Matrix:
        evened: Matrix = scores[:, :OTHERS] * (standings.works / USUAL_WORKS) ** -self.evening
        return evened

    def probabilities(self, scores: Matrix, standings: Standings) -> Matrix:
        """A column for each painter, and a last one for `unknown`."""
        evened = self.evened(scores, standings)
        painters = self.sharpness * evened - self.narrowness_weight * standings.narrowness
        unknown = self.unknown_level + self.best_weight * evened.max(axis=1)
        unknown += self.others_weight * scores[:, OTHERS:].sum(axis=1)
        return softmax(np.c_[painters, unknown])
