"""The painters' scores, and how each picture scores when it, or its painter, is left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector, unit_rows
from brushprint.models.painters.coding import kernel
from brushprint.models.painters.scoring import OTHERS, USUAL_WORKS, Standings, name_scores
from model_training.folds import group_numbers
from model_training.painters.gallery import Gallery
from model_training.painters.ridge import Ridge

_NOISE = 0.07
_RULED_OUT = -100
"""The score of a painter whom a trial pretends not to know."""
_STEADYING_WORKS = 10
USUAL_EVENING = 0.3


@dataclass(frozen=True)
class Trials:
    """Scores of pictures that were not trained on."""

    scores: Matrix
    rows: Indices
    """Which picture of the gallery each is."""
    truth: Indices
    """The painter's column, or −1 if the right answer is `unknown`."""
    groups: Indices
    """Of works where the painter is known, and of whole painters where not."""
    telling: Mask
    """False where most of a painter's works were left out together, which says little of him."""

    def __getitem__(self, at: Mask | Indices) -> Trials:
        return Trials(*(column[at] for column in vars(self).values()))

    def __add__(self, other: Trials) -> Trials:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Trials(*map(np.concatenate, pairs))


class Learner:
    """Ridge regression of what the painters' names alone leave unexplained."""

    def __init__(
        self, gallery: Gallery, painters: Sequence[str], directions: Mapping[str, Vector]
    ) -> None:
        self._gallery, self._painters = gallery, len(painters)
        self._named = gallery.named(painters)
        self.names = np.array([directions[name] for name in self._named])
        self.columns = gallery.columns(painters)
        self.counts = np.bincount(self.columns[self.columns >= 0], minlength=len(painters))
        self._telling = ~gallery.in_ruling_group()
        self._cosines = unit_rows(gallery.codes) @ self.names.T
        self._by_name = name_scores(self._cosines, len(painters))
        targets = np.eye(len(painters) - OTHERS, dtype=np.float32)[self.columns]
        # A painter's many works count for less each, or he would take his neighbours' too.
        works = np.r_[self.counts, USUAL_WORKS, USUAL_WORKS][self.columns]
        self._ridge = Ridge(
            gallery.codes, targets - self._by_name, _NOISE * np.sqrt(works / USUAL_WORKS)
        )
        self.weights = self._ridge.weights

    def scores(self, others: Gallery) -> Matrix:
        by_name = name_scores(unit_rows(others.codes) @ self.names.T, self._painters)
        scores: Matrix = by_name + kernel(others.codes, self._gallery.codes) @ self.weights
        return scores

    def held_out(self) -> Matrix:
        """Each picture's scores, with its group left out."""
        return self._by_name + self._ridge.held_out(self._gallery.groups)

    def standings(self, held_out: Matrix) -> Standings:
        rows = np.flatnonzero((self.columns >= 0) & self._telling)
        own, painters = self.columns[rows], self._painters
        tried, totals = (np.bincount(own, it, painters) for it in (None, held_out[rows, own]))
        # Part of a mean score is only the number of works, which calibration evens out.
        means = totals / tried.clip(1) * (self.counts / USUAL_WORKS) ** -USUAL_EVENING
        trust = tried / (tried + _STEADYING_WORKS)
        narrowness = trust * (means - means.sum() / max(1, np.count_nonzero(tried)))
        return Standings(self.counts.astype(np.int32), narrowness.astype(np.float32))

    def trials(self, held_out: Matrix) -> Trials:
        """Each work with its group left out, and again with its painter and his name left out."""
        groups, columns = group_numbers(self._gallery.groups), self.columns
        artists = np.array([work.artist for work in self._gallery.works])
        rows = np.flatnonzero((columns >= 0) | (columns == OTHERS) & ~np.isin(artists, self._named))
        truth = columns[rows].clip(-1)
        parts = [Trials(held_out[rows], rows, truth, groups[rows], self._telling[rows])]
        for place, name in enumerate(self._named):
            left_out = np.flatnonzero(np.isin(groups, groups[artists == name]))
            own = artists[left_out] == name
            rows, cosines = left_out[own], self._cosines[left_out[own]]
            cosines[:, place] = -np.inf
            scores = name_scores(cosines, self._painters) + self._ridge.without(left_out)[own]
            if place < self._painters:
                scores[:, place] = _RULED_OUT
            same = (np.full(len(rows), it) for it in (-1, len(groups) + place, True))
            parts.append(Trials(scores, rows, *same))
        return sum(parts[1:], parts[0])
