"""How well the fine structure of two pictures lines up, allowing for some cropping."""

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Matrix, Pixels
from brushprint.images import grey, resize

type Structure = NDArray[np.int8]
"""A picture's fine structure at each of several sizes, end to end."""

_SIDES = (48, 51, 54, 57, 60, 64)
_CENTRE = slice(6, 42)
"""Of the smallest size."""
STRUCTURE_BYTES = sum(side**2 for side in _SIDES)


def structure_of(pixels: Pixels) -> Structure:
    pixels, parts = grey(pixels), []
    for side in _SIDES:
        small = resize(pixels, side, side)
        coarse = resize(resize(small, side // 3, side // 3), side, side)
        parts.append((small.astype(np.int16) - coarse).ravel())
    return np.concatenate(parts).clip(-127, 127).astype(np.int8)


def structure_alignment(first: Structure, second: Structure) -> float:
    """The best correlation between the middle of one and any part of the other."""
    from brushprint.images.opencv import cv2

    one, other = _evened(first), _evened(second)
    best = 0.0
    for part, whole in ((one, other), (other, one)):
        for zoomed in whole:
            places = cv2.matchTemplate(zoomed, part[0][_CENTRE, _CENTRE], cv2.TM_CCORR_NORMED)
            best = max(best, float(places.max()))
    return best


def _evened(structure: Structure) -> list[Matrix]:
    """Each size with its contrast evened, so that one strong edge cannot make a match."""
    ends = np.cumsum(np.square(_SIDES[:-1]))
    parts = np.split(np.tanh(structure.astype(np.float32) / 4), ends)
    return [part.reshape(side, side) for part, side in zip(parts, _SIDES, strict=True)]
