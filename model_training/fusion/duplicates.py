"""Finding the pictures that show one work."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from brushprint.arrays import Codes, Indices, Matrix, Pixels, unit_rows
from brushprint.parallel import map_in_order
from brushprint.search.duplicates import alignment

_CHANNELS = ("late_layers", "embedding")
_SAME_CODES, _ALIKE_CODES = 0.85, 0.55
_NEIGHBOURS = 3
_ALIGNED = 0.4
"""Low enough to join a copy by another hand to its original, which a fold must not part either."""
_BLOCK = 2048


def duplicate_works(layouts: Sequence[Pixels], codes: Mapping[str, Codes]) -> Indices:
    """Shape (pairs, 2). Codes propose look-alikes, and the pictures' layout decides."""
    same: set[tuple[int, int]] = set()
    alike: set[tuple[int, int]] = set()
    for work, cosines in enumerate(_cosines(codes, codes)):
        cosines[work] = 0
        for other in np.argsort(-cosines, kind="stable")[:_NEIGHBOURS].tolist():
            if cosines[other] >= _ALIKE_CODES:
                found = same if cosines[other] >= _SAME_CODES else alike
                found.add((min(work, other), max(work, other)))
    pairs = sorted(alike)
    pictures = [(layouts[first], layouts[second]) for first, second in pairs]
    aligned = map_in_order(are_aligned, pictures, "Finding duplicates")
    same.update(pair for pair, matches in zip(pairs, aligned, strict=True) if matches)
    return np.array(sorted(same), int).reshape(-1, 2)


def duplicate_codes(
    first: Mapping[str, Codes], second: Mapping[str, Codes]
) -> list[tuple[int, int]]:
    """Rows of `first` and of `second` that show one work, where there are no pictures to see."""
    return [
        (row, other)
        for row, cosines in enumerate(_cosines(first, second))
        for other in np.flatnonzero(cosines >= _SAME_CODES).tolist()
    ]


def _cosines(first: Mapping[str, Codes], second: Mapping[str, Codes]) -> Iterator[Matrix]:
    ours, theirs = (
        np.hstack([unit_rows(codes[name]) for name in _CHANNELS]) for codes in (first, second)
    )
    for start in range(0, len(ours), _BLOCK):
        yield from ours[start : start + _BLOCK] @ theirs.T / len(_CHANNELS)


def are_aligned(pair: tuple[Pixels, Pixels]) -> bool:
    return alignment(*pair) >= _ALIGNED
