"""Which pictures show one work, in the catalogue and among the model's, in time n log n."""

from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from brushprint.arrays import Codes, Indices, Pixels, unit_rows
from brushprint.catalog.subject import Subject
from brushprint.models.painters.coding import SAME_WORK
from brushprint.models.painters.model import PaintersModel
from brushprint.names import names_nobody
from brushprint.parallel import map_in_order
from brushprint.search.neighbours import near_pairs
from model_training.folds import joined_groups
from model_training.fusion.duplicates import are_aligned

_SAME_CODES = SAME_WORK - 0.05
"""A little below the model's own limit, which misses some second photographs."""
_ALIKE_CODES, _STANDING_OUT = 0.45, 0.2
_NEIGHBOURS = 4
_BLOCK = 512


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
        *_sharing([_object(subject.id, subject) for subject in subjects]),
        *_sharing([_object(subject.object_number, subject) for subject in subjects]),
        *_sharing([*digests, *(work.digest if work else "" for work in known)]),
        *_sharing([*[""] * len(codes), *model.group_of_row.tolist()]),
        *_within_catalogue(codes, thumbnail),
        *((row, len(codes) + other) for row, other in _among_known(codes, model)),
    ]
    return joined_groups(np.arange(len(codes) + len(model.codes)), np.array(pairs))


def _object(number: str, subject: Subject) -> Hashable:
    """A number such as "n/a" tells nothing, and an album's covers leaves by several hands."""
    return "" if names_nobody(number) else (number, subject.attributed_to)


def _sharing(keys: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    firsts: dict[Hashable, int] = {}
    return ((firsts.setdefault(key, row), row) for row, key in enumerate(keys) if key != "")


def _within_catalogue(
    codes: Codes, thumbnail: Callable[[int], Pixels | None]
) -> list[tuple[int, int]]:
    """Codes propose look-alikes, and the thumbnails' layout decides.

    Codes decide alone only for a pair that stands out from its neighbours, as a detail and its
    whole may. In a collection of one kind of thing, such as icons, all codes are close.
    """
    if len(codes) < 2:
        return []
    units = unit_rows(codes)
    pairs = near_pairs(units, _NEIGHBOURS)
    cosines = np.array([units[first] @ units[second] for first, second in pairs])
    farthest = np.ones(len(units))
    np.minimum.at(farthest, pairs, cosines[:, None])
    is_same = (cosines >= _SAME_CODES) & (cosines >= farthest[pairs].max(axis=1) + _STANDING_OUT)

    def is_aligned(pair: int) -> bool:
        first, second = map(thumbnail, pairs[pair].tolist())
        return first is not None and second is not None and are_aligned((first, second))

    alike = np.flatnonzero(~is_same & (cosines >= _ALIKE_CODES)).tolist()
    is_same[alike] = list(map_in_order(is_aligned, alike, "Finding duplicates"))
    return [(first, second) for first, second in pairs[is_same].tolist()]


def _among_known(codes: Codes, model: PaintersModel) -> Iterator[tuple[int, int]]:
    """The model holds no pictures, so the codes alone decide.

    Each of its works joins only its nearest picture, and so cannot chain two objects together.
    """
    if len(codes):
        ours, rows = unit_rows(codes), np.flatnonzero(model.painter_of_row >= 0)
        for block in np.array_split(rows, 1 + len(rows) // _BLOCK):
            cosines = unit_rows(model.codes[block]) @ ours.T
            is_same = cosines.max(axis=1) >= _SAME_CODES
            yield from zip(cosines.argmax(axis=1)[is_same], block[is_same], strict=True)
