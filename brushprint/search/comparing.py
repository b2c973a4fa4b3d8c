"""Comparing many pairs of an index's thumbnails."""

import os
from pathlib import Path
from typing import IO

import numpy as np

from brushprint.arrays import Pixels
from brushprint.images import open_picture
from brushprint.search import entries
from brushprint.search.duplicates import MIN_ALIGNMENT, SAME_COSINE, is_reproduction
from brushprint.search.index_file import reading
from brushprint.search.structure import (
    STRUCTURE_BYTES,
    Structure,
    structure_alignment,
    structure_of,
)


class Comparer:
    """A larger collection has more look-alikes for each work, so a pair must cost little.

    Each thumbnail is therefore prepared once. It is kept in `scratch`, so that memory stays flat.
    """

    def __init__(self, index: Path, scratch: IO[bytes]) -> None:
        self._index, self._scratch = index, scratch
        self._places: dict[int, int] = {}

    def shows_one_work(self, first: int, second: int, cosine: float) -> bool:
        """False also if either entry has been removed meanwhile."""
        if cosine >= SAME_COSINE:
            return True
        one, other = self._structure(first), self._structure(second)
        if one is None or other is None or structure_alignment(one, other) < MIN_ALIGNMENT:
            return False
        work, copy = self._pixels(first), self._pixels(second)
        return work is not None and copy is not None and is_reproduction(work, copy, cosine)

    def _structure(self, id: int) -> Structure | None:
        if id not in self._places:
            if (pixels := self._pixels(id)) is None:
                return None
            self._places[id] = self._scratch.seek(0, os.SEEK_END)
            self._scratch.write(structure_of(pixels).tobytes())
        self._scratch.seek(self._places[id])
        return np.frombuffer(self._scratch.read(STRUCTURE_BYTES), np.int8)

    def _pixels(self, id: int) -> Pixels | None:
        with reading(self._index) as database:
            jpeg = entries.thumbnail(database, id)
        return None if jpeg is None else open_picture(jpeg).pixels()
