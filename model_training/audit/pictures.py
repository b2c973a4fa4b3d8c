"""The catalogue's pictures and the model's as one table, and which of them are learned from."""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Codes, Indices
from brushprint.models.painters.model import PaintersModel


@dataclass(frozen=True)
class Pictures:
    codes: Codes
    painters: Indices
    """Whom each is given to; −1 for one of the model's that is by none of its painters."""
    works: Indices
    """Pictures of one work share a number."""
    catalogued: int
    """How many of the rows, which come first, are the catalogue's."""

    @classmethod
    def joined(
        cls, codes: Codes, painters: Indices, works: Indices, model: PaintersModel
    ) -> Pictures:
        everyone = np.concatenate([painters, model.painter_of_row])
        return cls(np.vstack([codes, model.codes]), everyone, works, len(codes))

    def examples(self) -> Indices:
        """The one row that stands for each work in learning, so that one row leaves it out.

        It is the catalogue's first, unless the work is given to several painters. The model's word
        then counts, and without that the work teaches nothing.
        """
        claims = np.unique(np.c_[self.works, self.painters][self.painters >= 0], axis=0)
        is_disputed = np.bincount(claims[:, 0], minlength=self.works.max() + 1) > 1
        is_known = np.arange(len(self.works)) >= self.catalogued
        rows = np.flatnonzero(is_known | ~is_disputed[self.works])
        return np.sort(rows[np.unique(self.works[rows], return_index=True)[1]])
