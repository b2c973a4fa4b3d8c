"""Brush texture: the tight frame at three scales, in brightness and in colour."""

import numpy as np
from PIL import Image

from brushprint.arrays import Matrix, Pixels, Vector
from brushprint.compiling import compiled
from brushprint.features import tight_frame

_CELL = 4
_BANDS = tight_frame.FILTERS[1:].astype(np.float32)
_BAND_COUNT = len(_BANDS)
_FLOOR = 0.05
"""Grey levels added before each logarithm: below this, a response is rounding noise."""


def texture(pixels: Pixels) -> Vector:
    """88 numbers for each of seven planes. Colour is left out at full scale, as JPEG drops it."""
    full = Image.fromarray(pixels).convert("YCbCr")
    half = full.reduce(2)
    planes = (full.getchannel("Y"), *half.split(), *half.reduce(2).split())
    return np.concatenate([_describe(np.asarray(plane)) for plane in planes]).astype(np.float32)


def _describe(plane: Pixels) -> Vector:
    means, deviations, tails = tight_frame.statistics(plane, interior=True).reshape(3, -1)
    cells = cell_responses(plane.astype(np.float32), _BANDS)
    return np.concatenate(
        [
            means[:1] / 100,
            np.log(deviations + _FLOOR),
            tails,
            _local_energy(cells[:_BAND_COUNT]),
            _stroke_direction(cells[_BAND_COUNT:]),
        ]
    )


def _local_energy(cells: Matrix) -> Vector:
    """Each band's typical strength, and how unevenly it lies over the picture."""
    logs = np.log(cells.reshape(_BAND_COUNT, -1) + np.float32(_FLOOR))
    overall = logs.mean(axis=0)
    centered = overall - overall.mean()
    skew = (centered * centered * centered).mean() / (overall.var() + 1e-3) ** 1.5
    return np.hstack([logs.mean(axis=1), (logs - overall).std(axis=1), overall.std(), skew])


def _stroke_direction(tensor: Matrix) -> Vector:
    """How firmly strokes keep one direction, and which, over 4, 8 and 16 pixels."""
    figures = []
    for _ in range(3):
        upright, slanted = tensor[1:] / (tensor[0] + np.float32(0.1))
        coherence = np.sqrt(upright**2 + slanted**2)
        squareness = (upright**2 - slanted**2).mean()
        figures += [coherence.mean(), coherence.std(), upright.mean(), slanted.mean(), squareness]
        rows = tensor[:, :-1:2] + tensor[:, 1::2]
        tensor = (rows[:, :, :-1:2] + rows[:, :, 1::2]) / 4
    return np.array(figures)


@compiled
def cell_responses(plane: Matrix, bands: Matrix) -> Matrix:
    """Means over 4×4 cells, shape (bands + 3, rows, columns).

    They are of each band's magnitude, then of the structure tensor x² + y², x² − y² and 2xy,
    where x and y are the first two bands.
    """
    count, rows, columns = len(bands), (plane.shape[0] - 2) // _CELL, (plane.shape[1] - 2) // _CELL
    width = columns * _CELL
    cells = np.empty((count + 3, rows, columns), np.float32)
    responses, sums = np.empty((count, width), np.float32), np.empty((count + 3, width), np.float32)
    for row in range(rows):
        sums[:] = 0
        for y in range(row * _CELL, (row + 1) * _CELL):
            above, level, below = plane[y], plane[y + 1], plane[y + 2]
            for band in range(count):
                (a, b, c), (d, e, f), (g, h, i) = bands[band, 0], bands[band, 1], bands[band, 2]
                response, total = responses[band], sums[band]
                for x in range(width):
                    response[x] = (
                        (a * above[x] + b * above[x + 1] + c * above[x + 2])
                        + (d * level[x] + e * level[x + 1] + f * level[x + 2])
                        + (g * below[x] + h * below[x + 1] + i * below[x + 2])
                    )
                    total[x] += abs(response[x])
            for x in range(width):
                across, down = responses[0, x], responses[1, x]
                sums[count, x] += across * across + down * down
                sums[count + 1, x] += across * across - down * down
                sums[count + 2, x] += np.float32(2) * across * down
        for band in range(count + 3):
            total, means = sums[band], cells[band, row]
            for column in range(columns):
                x = column * _CELL
                cell = (total[x] + total[x + 1]) + (total[x + 2] + total[x + 3])
                means[column] = cell / np.float32(_CELL * _CELL)
    return cells
