"""Straight edges that run parallel to one side of a picture, as a frame's do."""

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector

_CELL = 6
"""Pixels averaged along a line, which evens out noise and fine ornament."""
_FAINTEST_STEP = 7
"""Grey levels, in the channel that changes most."""
_MOST_CANDIDATES = 16


def cells_along_rows(pixels: Matrix) -> Matrix:
    """Means of short runs of each row: shape (rows, cells, 3)."""
    whole = pixels.shape[1] // _CELL * _CELL
    return np.asarray(sum(pixels[:, start:whole:_CELL] for start in range(_CELL)) / _CELL)


class Edges:
    """Edges across `cells`, whose first row is the picture's border.

    An edge at `depth` lies just before that row. `start` and `stop` are in pixels along it.
    Arguments broadcast, so that all candidate rectangles are weighed at once.
    """

    def __init__(self, cells: Matrix) -> None:
        half = len(cells) // 2
        padded = np.concatenate([cells[:1], cells[:1], cells[: half + 1]])
        # One row on each side of the edge is skipped: it is blurred, and the edge may tilt.
        outside, adjacent, inside = padded[:half], padded[1:-2], padded[3:]
        # Where a ruler or a row of beads comes that close, only the adjacent row is even.
        crowded = _variation(outside) > 2 * _variation(adjacent) + 2
        self._outside = np.where(crowded[:, None, None], adjacent, outside)
        step = _largest_channel(inside - self._outside)
        self._along = _largest_channel(np.diff(self._outside, axis=1, append=self._outside[:, -1:]))
        calm = np.minimum(self._along, np.roll(self._along, 1, axis=1))
        self._edge = step > _FAINTEST_STEP + 1.5 * calm

        count = cells.shape[1]
        middle = slice(count * 3 // 10, count - count * 3 // 10)
        sharp = _largest_channel(padded[2:-1] - adjacent)
        strength = (step + sharp)[:, middle].mean(axis=1)
        peak = (strength >= np.roll(strength, 1)) & (strength > np.roll(strength, -1))
        share = self._edge[:, middle].mean(axis=1)
        depths = np.flatnonzero(peak & (share >= 0.5) & (np.arange(half) >= 2))
        self.depths: Indices = depths[np.argsort(-share[depths], kind="stable")[:_MOST_CANDIDATES]]

    def shown(self, depth: Indices, start: Indices, stop: Indices) -> Matrix:
        """The share of the span along which the edge shows."""
        return _span_means(self._edge, depth, start, stop)

    def unevenness(self, depth: Indices, start: Indices, stop: Indices) -> Matrix:
        """The standard deviation along the line just outside, over the three channels."""
        mean = _span_means(self._outside, depth, start, stop)
        square = _span_means(self._outside**2, depth, start, stop)
        result: Matrix = np.sqrt((square - mean**2).mean(axis=-1).clip(0))
        return result

    def runs_on(self, depth: Indices, start: Indices, stop: Indices) -> tuple[Mask, Mask]:
        """Whether the edge goes on before the span, and after it."""
        edge = np.pad(self._edge, ((0, 0), (2, 3)))
        # Two cells in a row: one may be the end of a ruler.
        lasting = edge[:, :-1] & edge[:, 1:]
        return lasting[depth, start // _CELL], lasting[depth, -(-stop // _CELL) + 2]

    def roughness_outside(self, depth: Indices, start: Indices, stop: Indices) -> float:
        """The typical change from cell to cell, along all lines between border and edge."""
        strip = self._along[: int(depth) + 1, int(start) // _CELL : int(stop) // _CELL + 1]
        return float(np.median(strip))


def _variation(cells: Matrix) -> Vector:
    result: Vector = _largest_channel(np.diff(cells, axis=1)).mean(axis=1)
    return result


def _largest_channel(differences: Matrix) -> Matrix:
    red, green, blue = np.moveaxis(np.abs(differences), -1, 0)
    result: Matrix = np.maximum(np.maximum(red, green), blue)
    return result


def _span_means(values: Matrix | Mask, depth: Indices, start: Indices, stop: Indices) -> Matrix:
    """Means over the cells that lie wholly within each span."""
    rows = values[depth.ravel()]
    totals = np.concatenate([np.zeros_like(rows[:, :1]), rows], axis=1).cumsum(1, dtype=float)
    line = np.arange(depth.size).reshape(depth.shape)
    first, last = -(-start // _CELL), stop // _CELL
    sums = totals[line, last] - totals[line, first]
    counts = np.maximum(1, last - first)
    result: Matrix = sums / (counts[..., None] if values.ndim == 3 else counts)
    return result
