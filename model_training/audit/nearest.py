"""The works of a painter that a doubted object is most like."""

from collections.abc import Sequence

import numpy as np

from brushprint.arrays import Vector, unit_rows
from brushprint.catalog.subject import Subject
from brushprint.models.known_works import KnownWorks
from model_training.audit.pictures import Pictures
from model_training.audit.results import DOUBTED, NearWork

_SHOWN = 2


class NearestWorks:
    def __init__(
        self, pictures: Pictures, doubts: Vector, subjects: Sequence[Subject], known: KnownWorks
    ) -> None:
        self._pictures, self._subjects, self._known = pictures, subjects, known
        self._units = unit_rows(pictures.codes)
        # A doubted work is no evidence of how its artist paints.
        self._rows = np.setdiff1d(pictures.examples(), np.flatnonzero(doubts >= DOUBTED))

    def to(self, row: int, painters: Sequence[int]) -> list[list[NearWork]]:
        """Each painter's works in the catalogue, and the model's where those are too few."""
        return [self._of(painter, row) if painter >= 0 else [] for painter in painters]

    def _of(self, painter: int, row: int) -> list[NearWork]:
        pictures, rows = self._pictures, self._rows
        is_other_work = pictures.works[rows] != pictures.works[row]
        rows = rows[is_other_work & (pictures.painters[rows] == painter)]
        order = np.lexsort((-self._units[rows] @ self._units[row], rows >= pictures.catalogued))
        return [self._work(other) for other in rows[order[:_SHOWN]].tolist()]

    def _work(self, row: int) -> NearWork:
        if row < len(self._subjects):
            return NearWork(self._subjects[row].title, self._subjects[row])
        work = self._known.of_row(row - len(self._subjects))
        return NearWork(work.title if work else "", None)
