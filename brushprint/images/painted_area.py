"""Finding the painting among frame, mat, backdrop, ruler and colour target.

Whatever surrounds a painting meets it in a closed rectangle of straight edges, and is even along
each of them. The painted area is the smallest such rectangle. Paint itself almost never forms
one, so a picture without it is left whole.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix
from brushprint.images.edges import Edges, cells_along_rows
from brushprint.images.picture import Picture
from brushprint.images.region import Region

_ANALYSIS_SIZE = 224
_SMALLEST_AREA, _LARGEST_AREA = 0.1, 0.9
"""Shares of the picture. A sliver of border is not worth a crop."""
_WEAKEST_SIDE, _ALL_SIDES = 0.6, 0.85
"""Share of each side, and of all four, along which the edge must show."""
_UNEVENNESS = 16
"""Grey levels by which a frame, under uneven light, may vary along one side."""
_LOPSIDEDNESS = 0.2
"""How far opposite sides of a frame may differ in breadth, as a share of its size."""
_ROUGHNESS = 5
"""Grey levels from cell to cell, below which surroundings count as a backdrop."""
_INSET = 1.5
"""Analysis pixels dropped on each side, with the frame's shadow and any slight tilt."""


class _Margins(NamedTuple):
    """Distances from the picture's four borders, for many rectangles at once."""

    top: Indices
    bottom: Indices
    left: Indices
    right: Indices

    def sides(self, height: int, width: int) -> list[tuple[Indices, Indices, Indices]]:
        """Each side's depth, and where along it the rectangle starts and stops."""
        across, down = (self.left, width - self.right), (self.top, height - self.bottom)
        return [
            (self.top, *across),
            (self.bottom, *across),
            (self.left, *down),
            (self.right, *down),
        ]


def find_painted_area(picture: Picture, short_side: int) -> Region:
    """The painted area where that is unambiguous, and otherwise the whole picture.

    `short_side` is the size at which the caller goes on to read it, so that one decode serves.
    """
    from brushprint.images.kernels import average_blocks, frozen

    whole, pixels = picture.whole, picture.pixels(short_side)
    step = max(1, short_side // _ANALYSIS_SIZE)
    small = average_blocks(frozen(pixels), step).astype(np.float32)
    margins = _innermost_rectangle(small)
    if margins is None:
        return whole
    top, bottom, left, right = (float(margin) + _INSET for margin in margins)
    scale = step * whole.short_side / short_side
    x, y = round(left * scale), round(top * scale)
    width = round((small.shape[1] - right) * scale) - x
    height = round((small.shape[0] - bottom) * scale) - y
    kept = width * height / (whole.width * whole.height)
    return Region(x, y, width, height) if _SMALLEST_AREA < kept < _LARGEST_AREA else whole


def _innermost_rectangle(pixels: Matrix) -> _Margins | None:
    height, width, _ = pixels.shape
    rows, columns = cells_along_rows(pixels), cells_along_rows(pixels.swapaxes(0, 1))
    edges = [Edges(cells) for cells in (rows, rows[::-1], columns, columns[::-1])]
    if not all(len(edge.depths) for edge in edges):
        return None
    every = _Margins(*np.ix_(*(edge.depths for edge in edges)))
    closed = np.nonzero(_closed(edges, every, height, width))
    found = np.column_stack([edge.depths[at] for edge, at in zip(edges, closed, strict=True)])
    sizes = (height, width) - found[:, ::2] - found[:, 1::2]
    areas = sizes.prod(axis=1) / (height * width)
    if not (areas >= _SMALLEST_AREA).any():
        return None
    # A rectangle far off the middle of the outermost is part of the composition.
    breadths = found - found[areas.argmax()]
    offsets = np.abs(breadths[:, ::2] - breadths[:, 1::2]) / sizes[areas.argmax()]
    eligible = (areas >= _SMALLEST_AREA) & (offsets.max(axis=1) <= _LOPSIDEDNESS)
    best = _Margins(*found[np.where(eligible, areas, np.inf).argmin()])
    return best if _is_surrounded(edges, best, height, width) else None


def _closed(edges: list[Edges], margins: _Margins, height: int, width: int) -> Mask:
    """Which rectangles have an edge all round, with something even outside it."""
    sides = list(zip(edges, margins.sides(height, width), strict=True))
    shown = [edge.shown(*side) for edge, side in sides]
    closed: Mask = (reduce(np.minimum, shown) >= _WEAKEST_SIDE) & (sum(shown) >= 4 * _ALL_SIDES)
    for edge, side in sides:
        closed &= edge.unevenness(*side) <= _UNEVENNESS
    # Where both neighbouring sides run on past an edge, it is a horizon inside the painting.
    top, bottom, left, right = (edge.runs_on(*side) for edge, side in sides)
    for one, other in (*zip(top, bottom, strict=True), *zip(left, right, strict=True)):
        closed &= ~(one & other)
    return closed


def _is_surrounded(edges: list[Edges], margins: _Margins, height: int, width: int) -> bool:
    """Whether there is a frame or a backdrop outside, and no scene with a window in it."""
    # A frame is as broad on all sides, though a colour target may lie beyond one of them.
    narrowest, _, third, _ = np.sort(margins)
    if third <= min(1.3 * narrowest + 2, min(height, width) / 4):
        return True
    sides = zip(edges, margins.sides(height, width), strict=True)
    # A colour target, a ruler or carving may take up two of the sides.
    return sorted(edge.roughness_outside(*side) for edge, side in sides)[1] <= _ROUGHNESS
