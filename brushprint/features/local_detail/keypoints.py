"""Small spots that can be found again in another photograph, and the mapping that they imply.

Each spot is described by the signs of the slopes around it, which exposure and tone leave alone.
Paintings hang upright, so the description does not turn with the spot.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Indices, Matrix
from brushprint.compiling import compiled, kernel_part
from brushprint.features.local_detail.codes import KEYPOINT_BITS, KEYPOINTS, Bytes
from brushprint.features.local_detail.planes import SIDE, blurred, resized, slopes
from brushprint.images.opencv import cv2

_OFFSETS = np.arange(-10, 12, 3)
_MARGIN = 11
_FAINTEST = 0.05
_CELLS = 6
_TWIN_BITS, _MOST_DIFFERING_BITS = 20, 30
_TOLERANCE = 2.5
_FEWEST_PAIRS = 6
_KEY_STEP = 1 << 16
"""More than any picture's count of spots."""

type Words = NDArray[np.uint64]


@dataclass(frozen=True)
class Keypoints:
    places: Matrix
    """Shape (n, 2): x and y, in the picture squashed to a square of `SIDE`."""
    signs: Bytes
    """Shape (n, KEYPOINT_BITS / 8): packed bits."""

    @classmethod
    def unpacked(cls, places: Bytes, signs: Bytes) -> Keypoints:
        found = places.any(axis=1)
        return cls(places[found].astype(np.float32), signs[found])

    @classmethod
    def joined(cls, parts: Iterable[Keypoints]) -> Keypoints:
        places, signs = zip(*((part.places, part.signs) for part in parts), strict=True)
        return cls(np.vstack(places), np.vstack(signs))

    def packed(self) -> tuple[Bytes, Bytes]:
        """Places and signs, filled up with zeros to `KEYPOINTS` rows."""
        unused = ((0, KEYPOINTS - len(self.places)), (0, 0))
        return np.pad(self.places.round().astype(np.uint8), unused), np.pad(self.signs, unused)


def find_keypoints(plane: Matrix, side: int, count: int, stretch: float = 1) -> Keypoints:
    """Up to `count` spots, spread over the picture at about `side` pixels each way.

    That copy is made `stretch` times as wide as it is high.
    """
    return _spots(resized(plane, round(side * stretch**0.5), round(side / stretch**0.5)), count)


def fit_mapping(stored: Keypoints, query: Keypoints) -> tuple[Matrix, int]:
    """The homography from stored places to the query's, and how many spots agree: 0 if it fails."""
    failure = np.eye(3), 0
    nearest, differing = _nearest(stored, query)
    best_first = np.argsort(differing, kind="stable")[: np.sum(differing <= _MOST_DIFFERING_BITS)]
    if len(best_first) < _FEWEST_PAIRS:
        return failure
    pairs = stored.places[best_first], query.places[nearest[best_first]]
    mapping, agreeing = cv2.findHomography(*pairs, cv2.USAC_PROSAC, _TOLERANCE, maxIters=200)
    if mapping is None or agreeing.sum() < _FEWEST_PAIRS:
        return failure
    return np.asarray(mapping), int(agreeing.sum())


def count_twins(stored: Keypoints, query: Keypoints) -> int:
    """How many stored spots look just like one of the query's, wherever that lies."""
    return int(np.sum(_nearest(stored, query)[1] <= _TWIN_BITS))


def _nearest(stored: Keypoints, query: Keypoints) -> tuple[Indices, Indices]:
    """For each stored spot, the most alike of the query's, and in how many bits they differ."""
    if len(query.places) == 0:
        return np.empty(0, int), np.empty(0, int)
    low, high = query.signs.view(np.uint64).T.copy()
    differing, nearest = np.divmod(_least_keys(stored.signs.view(np.uint64), low, high), _KEY_STEP)
    return nearest, differing


@compiled
def _least_keys(stored: Words, low: Words, high: Words) -> Indices:
    """One number holds both the differing bits and the spot, so that the loop is a plain `min`."""
    keys = np.empty(len(stored), np.int64)
    for row in range(len(stored)):
        least = (KEYPOINT_BITS + 1) * _KEY_STEP
        for spot in range(len(low)):
            differing = _ones(stored[row, 0] ^ low[spot]) + _ones(stored[row, 1] ^ high[spot])
            least = min(least, differing * _KEY_STEP + spot)
        keys[row] = least
    return keys


@kernel_part
def _ones(word: np.uint64) -> int:
    """LLVM knows this way to count set bits, and makes it one instruction."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56)))


def _spots(plane: Matrix, count: int) -> Keypoints:
    smooth = blurred(plane, 1.6)
    response = _blobness(smooth)
    peaks = (response == cv2.dilate(response, np.ones((3, 3), np.uint8))) & (response > _FAINTEST)
    inner = peaks[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    y, x = np.add(np.divmod(np.flatnonzero(inner), max(1, inner.shape[1])), _MARGIN)
    height, width = plane.shape
    chosen = _spread(y * _CELLS // height * _CELLS + x * _CELLS // width, response[y, x])[:count]
    x, y = x[chosen], y[chosen]
    across = x + _vertex(response[y, x - 1], response[y, x], response[y, x + 1])
    down = y + _vertex(response[y - 1, x], response[y, x], response[y + 1, x])
    places = (np.stack([across, down], axis=1) + 0.5) * SIDE / (width, height) - 0.5
    around = (y * width + x)[:, None] + (_OFFSETS[:, None] * width + _OFFSETS).ravel()
    # Without the broad slope, spots along one long edge would all look alike.
    detail = slopes(smooth - cv2.blur(smooth, (11, 11)))
    rising = np.hstack([(slope > 0).take(around) for slope in detail])
    return Keypoints(places.astype(np.float32), np.packbits(rising, axis=1))


def _blobness(smooth: Matrix) -> Matrix:
    """The determinant of the Hessian: high on a spot, and low along an edge."""
    xx = cv2.Sobel(smooth, cv2.CV_32F, 2, 0)
    yy = cv2.Sobel(smooth, cv2.CV_32F, 0, 2)
    xy = cv2.Sobel(smooth, cv2.CV_32F, 1, 1)
    return np.asarray(xx * yy - xy * xy)


def _spread(cells: Indices, strengths: Matrix) -> Indices:
    """The strongest spot of every cell, then the second of every cell, and so on."""
    by_cell = np.lexsort((-strengths, cells))
    ranks = np.arange(len(cells)) - np.searchsorted(cells[by_cell], cells[by_cell])
    return by_cell[np.lexsort((-strengths[by_cell], ranks))]


def _vertex(before: Matrix, peak: Matrix, after: Matrix) -> Matrix:
    """Where a parabola through three neighbours peaks, from -0.5 to 0.5."""
    return np.asarray((after - before) / np.maximum(4 * peak - 2 * before - 2 * after, 1e-6))
