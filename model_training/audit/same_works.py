"""Which pictures show one work, in the catalogue and among the model's, in time n log n."""

from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from brushprint.arrays import Indices, Pixels, unit_rows
from brushprint.catalog.subject import Subject
from brushprint.models.authentication.likeness import Codes
from brushprint.models.painters.model import PaintersModel
from brushprint.parallel import map_in_order
from brushprint.search.duplicates import alignment
from brushprint.search.neighbours import near_pairs
from model_training.folds import joined_groups

_SAME_CODES, _ALIKE_CODES = 0.7, 0.45
_ALIGNED = 0.4
_NEIGHBOURS = 4
_BLOCK = 2048


def works_shown(
    subjects: Sequence[Subject],
    digests: Sequence[str],
    codes: Codes,
    thumbnail: Callable[[int], Pixels | None],
    model: PaintersModel,
) -> Indices:
    """A number for each of the catalogue's pictures, and then for each of the model's.

    Pictures of one work share theirs. Joining two works by mistake only costs an example, while
    a second photograph that is missed would vouch for its own attribution.
    """
    known = (model.known_works.of_row(row) for row in range(len(model.codes)))
    pairs = [
        *_sharing([subject.id for subject in subjects]),
        *_sharing([subject.object_number for subject in subjects]),
        *_sharing([*digests, *(work.digest if work else "" for work in known)]),
        *_sharing([*[""] * len(codes), *model.group_of_row.tolist()]),
        *_within_catalogue(codes, thumbnail),
        *((row, len(codes) + other) for row, other in _among_known(codes, model.codes)),
    ]
    return joined_groups(np.arange(len(codes) + len(model.codes)), np.array(pairs))


def _sharing(keys: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    firsts: dict[Hashable, int] = {}
    return ((firsts.setdefault(key, row), row) for row, key in enumerate(keys) if key != "")


def _within_catalogue(
    codes: Codes, thumbnail: Callable[[int], Pixels | None]
) -> list[tuple[int, int]]:
    """Codes propose look-alikes, and the thumbnails' layout decides."""
    if len(codes) < 2:
        return []
    units = unit_rows(codes)

    def is_one_work(pair: tuple[int, int]) -> bool:
        first, second = map(thumbnail, pair)
        return first is None or second is None or alignment(first, second) >= _ALIGNED

    cosines = {(a, b): units[a] @ units[b] for a, b in near_pairs(units, _NEIGHBOURS).tolist()}
    alike = [pair for pair, cosine in cosines.items() if _ALIKE_CODES <= cosine < _SAME_CODES]
    aligned = map_in_order(is_one_work, alike, "Finding duplicates")
    return [
        *(pair for pair, cosine in cosines.items() if cosine >= _SAME_CODES),
        *(pair for pair, is_same in zip(alike, aligned, strict=True) if is_same),
    ]


def _among_known(codes: Codes, known: Codes) -> Iterator[tuple[int, int]]:
    """The model holds no pictures, so the codes alone decide."""
    theirs = unit_rows(known)
    for start in range(0, len(codes), _BLOCK):
        cosines = unit_rows(codes[start : start + _BLOCK]) @ theirs.T
        yield from np.argwhere(cosines >= _SAME_CODES) + np.array([start, 0])
