"""Brush texture: the tight frame at three scales, in brightness and in colour."""

import numpy as np
from PIL import Image

from brushprint.arrays import Matrix, Pixels, Vector
from brushprint.compiling import compiled, summing_part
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
    logs = cells[:_BAND_COUNT].reshape(_BAND_COUNT, -1)
    logs += np.float32(_FLOOR)
    np.log(logs, out=logs)
    energy, direction = _local_energy(logs), _stroke_direction(cells[_BAND_COUNT:])
    return np.concatenate([means[:1] / 100, np.log(deviations + _FLOOR), tails, energy, direction])


@summing_part
def _moments(values: Vector) -> tuple[float, float, float]:
    """The mean, the variance and the third central moment."""
    total = squares = cubes = 0.0
    for i in range(len(values)):
        total += values[i]
    mean = total / len(values)
    for i in range(len(values)):
        squares += (values[i] - mean) ** 2
        cubes += (values[i] - mean) ** 3
    return mean, squares / len(values), cubes / len(values)


@compiled
def _local_energy(logs: Matrix) -> Vector:
    """Each band's typical strength, then how unevenly it, and all together, lie over the cells."""
    count = len(logs)
    overall, figures = np.zeros(logs.shape[1], np.float32), np.empty(2 * count + 2)
    for band in range(count):
        overall += logs[band] / np.float32(count)
    for band in range(count):
        figures[band] = _moments(logs[band])[0]
        figures[count + band] = np.sqrt(_moments(logs[band] - overall)[1])
    _, variance, third = _moments(overall)
    figures[-2], figures[-1] = np.sqrt(variance), third / (variance + 1e-3) ** 1.5
    return figures


@compiled
def _stroke_direction(tensor: Matrix) -> Vector:
    """How firmly strokes keep one direction, and which, over 4, 8 and 16 pixels."""
    figures = np.empty((3, 5))
    for row in figures:
        strength = tensor[0].ravel() + np.float32(0.1)
        upright, slanted = tensor[1].ravel() / strength, tensor[2].ravel() / strength
        row[0], variance, _ = _moments(np.sqrt(upright * upright + slanted * slanted))
        row[1], row[2], row[3] = np.sqrt(variance), _moments(upright)[0], _moments(slanted)[0]
        row[4] = _moments(upright * upright - slanted * slanted)[0]
        pairs = tensor[:, :-1:2] + tensor[:, 1::2]
        tensor = (pairs[:, :, :-1:2] + pairs[:, :, 1::2]) / np.float32(4)
    return figures.ravel()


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
