"""The works that a model was trained on, and which of them each of its codes belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Indices

_WORKS, _WORK_OF_ROW = "works.json", "work_of_row"
_THUMBNAIL = "thumbnail/"


@dataclass(frozen=True)
class KnownWork:
    """Whatever the training list did not say is left empty."""

    digest: str
    """SHA-256 of the picture's file."""
    artist: str = ""
    kind: str = ""
    """What the work is to the model: such as `own_works` or `imitations`, or its style."""
    title: str = ""
    year: int | None = None
    catalogue: str = ""


@dataclass(frozen=True)
class KnownWorks:
    works: list[KnownWork]
    work_of_row: Indices
    """For each stored code, its place in `works`, or −1. Empty if the model did not record it."""
    thumbnails: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """JPEGs by the works' digests. Empty unless the model was trained to hold them."""

    @classmethod
    def of(cls, works: Iterable[KnownWork], row_digests: Iterable[str] = ()) -> KnownWorks:
        """`row_digests` name the file that each code, or the picture that it copies, came from."""
        distinct: dict[str, KnownWork] = {}
        for work in works:
            distinct.setdefault(work.digest, work)
        places = {digest: place for place, digest in enumerate(distinct)}
        rows = np.array([places.get(digest, -1) for digest in row_digests], np.int32)
        return cls(list(distinct.values()), rows)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> KnownWorks:
        works = msgspec.json.decode(arrays[_WORKS].tobytes(), type=list[KnownWork])
        thumbnails = {
            name.removeprefix(_THUMBNAIL): jpeg.tobytes()
            for name, jpeg in arrays.items()
            if name.startswith(_THUMBNAIL)
        }
        return cls(works, arrays[_WORK_OF_ROW], thumbnails)

    def arrays(self) -> dict[str, NDArray[Any]]:
        works = np.frombuffer(msgspec.json.encode(self.works), np.uint8)
        thumbnails = {
            _THUMBNAIL + digest: np.frombuffer(jpeg, np.uint8)
            for digest, jpeg in self.thumbnails.items()
        }
        return {_WORKS: works, _WORK_OF_ROW: self.work_of_row, **thumbnails}

    @cached_property
    def digests(self) -> frozenset[str]:
        return frozenset(work.digest for work in self.works)

    def of_row(self, row: int) -> KnownWork | None:
        place = self.work_of_row[row] if len(self.work_of_row) else -1
        return self.works[place] if place >= 0 else None
