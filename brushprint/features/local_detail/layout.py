"""The composition: which way the light rises and the lines run in each part of a picture."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from brushprint.arrays import Matrix, Vector, unit_rows
from brushprint.compiling import compiled, summing_part
from brushprint.features.local_detail.blocks import typical_agreement
from brushprint.features.local_detail.codes import LAYOUT_SIDE, Bytes
from brushprint.features.local_detail.planes import SIDE, blurred, resized, slopes, stretching
from brushprint.images.opencv import cv2

_CELLS = 32
_RIM = (_CELLS - LAYOUT_SIDE) // 2
"""Cells at the picture's edge, which are left out: mounts and frames all look alike."""
_FIELD_SIDE = 2 * _CELLS
_TURN = 2 * np.pi / 16
_ANGLES = np.stack(np.divmod(np.arange(256), 16), axis=1) * _TURN
_DIRECTIONS = np.exp(1j * _ANGLES).astype(np.complex64).view(np.float32)

_SEARCH_CELLS, _SEARCH_RIM, _OVERHANG = 24, 3, 2
_CORE = _SEARCH_CELLS - 2 * _SEARCH_RIM
_SIDES = (18, 21, 24, 27, 30)
_SIZES = [(width, height) for width in _SIDES for height in _SIDES if 0.74 < width / height < 1.35]

_BLOCKS = 4
_BLOCK_SIDE = LAYOUT_SIDE // _BLOCKS
_FEWEST_BLOCKS = 4
_SLACK = 4
"""How far a copyist may misplace a block, in half cells."""
_SHIFT_COSTS = 0.02 * np.hypot(*np.mgrid[-_SLACK : _SLACK + 1, -_SLACK : _SLACK + 1])


class Layout:
    """One picture's directions, ready to be stored or compared with any number of codes."""

    def __init__(self, plane: Matrix) -> None:
        small = resized(plane, 2 * _FIELD_SIDE, 2 * _FIELD_SIDE)
        light = slopes(blurred(small, 2) - cv2.blur(small, (21, 21)))
        across, down = slopes(blurred(small, 0.8))
        # At twice their angle, the two sides of a line point the same way.
        lines = blurred(across**2 - down**2, 2), blurred(2 * across * down, 2)
        vectors = resized(np.dstack([*light, *lines]), _FIELD_SIDE, _FIELD_SIDE).view(np.complex64)
        self._field: Matrix = (vectors / (np.abs(vectors) + 0.01)).view(np.float32)

    def code(self) -> Bytes:
        cells = resized(self._field, _CELLS, _CELLS)[_RIM:-_RIM, _RIM:-_RIM]
        turns = np.round(np.angle(cells.view(np.complex64)) / _TURN).astype(int) % 16
        return np.asarray(turns[..., 0] * 16 + turns[..., 1], np.uint8)

    def resemblances(self, codes: Sequence[Bytes]) -> Vector:
        """A quick correlation with each code as it lies: about 0 for unrelated pictures."""
        cells = blurred(_directions(self.code()), 1)
        cells = unit_rows((cells - cells.mean(axis=(0, 1))).ravel())
        return np.array([_directions(code).ravel() @ cells for code in codes]) / LAYOUT_SIDE

    def search(self, code: Bytes) -> Matrix:
        """The shift and stretch that best lay the coded picture on this one, as a homography."""
        whole = np.pad(_directions(code), ((_RIM, _RIM), (_RIM, _RIM), (0, 0)))
        core = resized(whole, _SEARCH_CELLS, _SEARCH_CELLS)[
            _SEARCH_RIM:-_SEARCH_RIM, _SEARCH_RIM:-_SEARCH_RIM
        ]
        core = core - core.mean(axis=(0, 1))
        found = [correlations(field, core) for field in self._stretched_fields]
        best = int(np.argmax([each.max() for each in found]))
        (width, height), (y, x) = _SIZES[best], divmod(found[best].argmax(), found[best].shape[1])
        mapping = stretching(_SEARCH_CELLS / width, _SEARCH_CELLS / height)
        mapping[:2, 2] += (np.array([x, y]) - _OVERHANG - _SEARCH_RIM) * SIDE / (width, height)
        return mapping

    def agreement(self, code: Bytes, mapping: Matrix) -> float:
        """About 0.1 for unrelated pictures, and 0.7 for two photographs of one."""
        to_stored = stretching(SIDE / _FIELD_SIDE, SIDE / _FIELD_SIDE)
        first = 2 * _RIM + 0.5 - _SLACK
        from_grid = np.array([[1, 0, first], [0, 1, first], [0, 0, 1]])
        span = 2 * LAYOUT_SIDE - 1
        laid = cv2.warpPerspective(
            self._field,
            np.linalg.inv(to_stored) @ mapping @ to_stored @ from_grid,
            (span + 2 * _SLACK, span + 2 * _SLACK),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )
        unshifted = laid[_SLACK:-_SLACK:2, _SLACK:-_SLACK:2]
        blocks = (_BLOCKS, _BLOCK_SIDE, _BLOCKS, _BLOCK_SIDE, 4)
        compared = unshifted.reshape(blocks).any(axis=4).mean(axis=(1, 3)) >= 0.5
        if compared.sum() < _FEWEST_BLOCKS:
            return 0.0
        stored = _directions(code).reshape(blocks)
        # Without each block's main direction, or any two level horizons would agree.
        stored = stored - stored.mean(axis=(1, 3), keepdims=True)
        best = (block_sums(np.asarray(laid), stored) / (2 * _BLOCK_SIDE**2) - _SHIFT_COSTS).max(
            axis=(2, 3)
        )
        return typical_agreement(best, compared)

    @cached_property
    def _stretched_fields(self) -> list[Matrix]:
        """One for each of `_SIZES`."""
        border = (_OVERHANG, _OVERHANG, _OVERHANG, _OVERHANG, cv2.BORDER_CONSTANT)
        fields = (resized(self._field, width, height) for width, height in _SIZES)
        return [np.asarray(cv2.copyMakeBorder(field, *border)) for field in fields]


@compiled
def correlations(field: Matrix, core: Matrix) -> Matrix:
    """The sum of products for each place where `core` fits. Both are (rows, columns, channels)."""
    height, width, channels = core.shape
    sums = np.zeros((len(field) - height + 1, field.shape[1] - width + 1), np.float32)
    rows, wanted = field.reshape(len(field), -1), core.reshape(height, -1)
    for y, x in np.ndindex(sums.shape):
        for row in range(height):
            sums[y, x] += _dot(wanted[row], rows[y + row, x * channels :])
    return sums


@compiled
def block_sums(laid: Matrix, blocks: Matrix) -> Matrix:
    """Each block's sum of products with `laid`, which has half cells, at each shift in y and x.

    `blocks` is (block row, row, block column, column, channel).
    """
    count, side = blocks.shape[:2]
    shifts = len(laid) - 2 * count * side + 2
    sums = np.zeros((count, count, shifts, shifts), np.float32)
    for down, across, y, x in np.ndindex(sums.shape):
        top, left, total = 2 * side * down + y, 2 * side * across + x, np.float32(0)
        for row in range(side):
            for column in range(side):
                ours, theirs = (
                    laid[top + 2 * row, left + 2 * column],
                    blocks[down, row, across, column],
                )
                total += (ours[0] * theirs[0] + ours[1] * theirs[1]) + (
                    ours[2] * theirs[2] + ours[3] * theirs[3]
                )
        sums[down, across, y, x] = total
    return sums


@summing_part
def _dot(first: Vector, second: Vector) -> np.float32:
    """`second` may be the longer."""
    total = np.float32(0)
    for i in range(len(first)):
        total += first[i] * second[i]
    return total


def _directions(code: Bytes) -> Matrix:
    """Shape (LAYOUT_SIDE, LAYOUT_SIDE, 4): two unit vectors for each cell."""
    return np.asarray(_DIRECTIONS.take(code, axis=0))
