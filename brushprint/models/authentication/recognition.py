"""Finding a picture among a model's training works."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Pixels, Vector, quantised
from brushprint.features.local_detail.codes import LocalDetail, pack, unpack
from brushprint.images import jpeg_uri
from brushprint.models.authentication.likeness import CodeBook
from brushprint.models.authentication.results import Neighbour, Recognised
from brushprint.models.known_works import KnownWork, KnownWorks

_EMBEDDINGS = "known_embeddings"
_NEAREST = 5


@dataclass(frozen=True)
class Fingerprint:
    """What is kept of a work in order to know it again."""

    embedding: Vector
    detail: LocalDetail


def fingerprint_arrays(fingerprints: Sequence[Fingerprint]) -> dict[str, NDArray[Any]]:
    """For an artifact. They are of its first known works, in order."""
    embeddings = np.array([quantised(each.embedding) for each in fingerprints])
    return {_EMBEDDINGS: embeddings, **pack(each.detail for each in fingerprints)}


class Recogniser:
    """The embedding proposes a few works, and local detail decides."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self._embeddings = CodeBook(arrays[_EMBEDDINGS]) if _EMBEDDINGS in arrays else None

    def warm_up(self, pixels: Pixels) -> None:
        if self._embeddings is not None:
            from brushprint.features.local_detail.matching import Query

            Query(pixels).agreement(unpack(self._arrays, 0))

    def recognise(self, pixels: Pixels, embedding: Vector, known: KnownWorks) -> Recognised | None:
        if self._embeddings is None:
            return None
        from brushprint.features.local_detail.matching import Query, relation

        query, likenesses = Query(pixels), self._embeddings.cosines(quantised(embedding))
        # A famous work has many imitations, which must not crowd it out.
        is_original = [bool(work.artist) for work in known.works[: len(likenesses)]]
        places = query.candidates(self._arrays, likenesses)
        if not all(is_original[place] for place in places):
            places += query.candidates(self._arrays, np.where(is_original, likenesses, -1))
        matches = [
            (match, known.works[place])
            for place in dict.fromkeys(places)
            if (match := relation(query, unpack(self._arrays, place), likenesses[place]))
        ]
        if not matches:
            return None
        # A copy is a copy of the original, though it may look more like another copy.
        match, work = max(
            matches,
            key=lambda it: (
                it[0].relation == "same_object",
                bool(it[1].artist),
                bool(it[1].title),
                it[0].strength,
            ),
        )
        return Recognised(**_public(work, known), relation=match.relation)


def nearest_works(cosines: Vector, known: KnownWorks) -> list[Neighbour]:
    """From the picture's cosine to each stored code. A work's copies and namesakes count once."""
    found: dict[object, Neighbour] = {}
    for row in np.argsort(-cosines, kind="stable") if len(known.work_of_row) else ():
        if work := known.of_row(row):
            identity = (work.artist, work.catalogue) if work.catalogue else work.digest
            likeness = round(float(cosines[row]), 3)
            found.setdefault(identity, Neighbour(**_public(work, known), likeness=likeness))
        if len(found) == _NEAREST:
            break
    return list(found.values())


def _public(work: KnownWork, known: KnownWorks) -> dict[str, Any]:
    facts = {name: value for name, value in vars(work).items() if name != "digest"}
    jpeg = known.thumbnails.get(work.digest)
    return facts | {"thumbnail": jpeg_uri(jpeg) if jpeg else None}
