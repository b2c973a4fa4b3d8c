"""The mean, standard deviation and tail of each filter's coefficients (section 3.2)."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import isqrt, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Indices, Mask, Matrix, Pixels, Vector
from brushprint.features.tight_frame.filters import FEATURE_NAMES, FILTER_COUNT, GAINS, WEIGHTS

SMALLEST_SIDE = 4
_NEGATIVE_WEIGHT = WEIGHTS.clip(max=0).sum((1, 2)).tolist()
_POSITIVE_WEIGHT = WEIGHTS.clip(min=0).sum((1, 2)).tolist()


def statistics(
    plane: Pixels, names: Sequence[str] = FEATURE_NAMES, *, interior: bool = False
) -> Vector:
    """The named features of an 8-bit plane, shape (height, width); no others are computed.

    The plane is padded with zeros, as in the paper, unless only its `interior` is asked for.
    """
    _check(plane)
    positions, wanted = _plan(tuple(names))
    return _measure([plane], 255, 2 if interior else 1, wanted).ravel()[positions]


def two_level_statistics(plane: Pixels) -> Vector:
    """The 105 features of two levels: means, deviations and tails of 17 + 18 filters.

    The second level replaces the low-pass coefficients. Nothing is down-sampled, so its filters
    are spread to every other pixel, which is to filter each of four interleaved planes.
    """
    first_level = statistics(plane).reshape(3, FILTER_COUNT)
    low_pass = np.pad(plane, 1).astype(np.uint16)
    low_pass = low_pass[:-2] + 2 * low_pass[1:-1] + low_pass[2:]
    low_pass = low_pass[:, :-2] + 2 * low_pass[:, 1:-1] + low_pass[:, 2:]
    interleaved = [low_pass[y::2, x::2] for y in (0, 1) for x in (0, 1)]
    second_level = _measure(interleaved, 255 * 16, 1, _plan(FEATURE_NAMES)[1])
    second_level[:2] *= GAINS[0]
    return np.hstack([first_level[:, 1:], second_level]).ravel()


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    _kernels(np.dtype(np.uint8))


def _check(plane: Pixels) -> None:
    if plane.dtype != np.uint8 or plane.ndim != 2 or min(plane.shape) < SMALLEST_SIDE:
        raise ValueError(
            f"Expected one 8-bit plane, at least {SMALLEST_SIDE} pixels each way, "
            f"not {plane.dtype} of shape {plane.shape}."
        )


@lru_cache
def _plan(names: tuple[str, ...]) -> tuple[Indices, Mask]:
    """The names' places among the 54, and which filters' means, deviations and tails they need."""
    positions = np.array([FEATURE_NAMES.index(name) for name in names], int)
    wanted = np.isin(np.arange(len(FEATURE_NAMES)), positions).reshape(3, FILTER_COUNT)
    wanted[1] |= wanted[2]
    wanted[0] |= wanted[1]
    return positions, wanted


@cache
def _kernels(dtype: np.dtype[Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    from numba import from_dtype, types

    from brushprint.compiling import compiled
    from brushprint.features.tight_frame.kernels import count_tails, sum_coefficients

    # Any array converts to a strided, read-only one, so no input waits for another compile.
    plane = types.Array(from_dtype(dtype), 2, "A", readonly=True)
    mask = types.boolean[::1]
    return (
        compiled(sum_coefficients, plane, types.int64, types.int64, mask, mask),
        compiled(count_tails, plane, types.int32[:, ::1], types.int64[:, ::1], mask),
    )


def _measure(planes: Sequence[NDArray[Any]], peak: int, rim_depth: int, wanted: Mask) -> Matrix:
    """Statistics, shape (3, filters), of the planes' coefficients taken together."""
    sum_coefficients, count_tails = _kernels(planes[0].dtype)
    trim = 2 * (rim_depth - 1)
    count = sum((plane.shape[0] - trim) * (plane.shape[1] - trim) for plane in planes)
    sums, rims = zip(
        *(sum_coefficients(plane, peak, rim_depth, wanted[0], wanted[1]) for plane in planes),
        strict=True,
    )
    totals, squares = np.add.reduce(sums).tolist()
    result = np.zeros((3, FILTER_COUNT))
    result[0] = np.multiply(totals, GAINS) / count
    bounds = np.zeros((2, FILTER_COUNT), np.int64)
    for index in np.flatnonzero(wanted[1]).tolist():
        # Python's integers neither overflow nor round, so a value exactly one standard deviation
        # from the mean is never taken for a tail.
        total = totals[index]
        scatter = count * squares[index] - total**2
        reach = isqrt(count * scatter // (count - 1))
        result[1, index] = GAINS[index] * sqrt(scatter / (count * (count - 1)))
        bounds[0, index] = max(-((reach - total) // count), peak * _NEGATIVE_WEIGHT[index])
        bounds[1, index] = min((total + reach) // count, peak * _POSITIVE_WEIGHT[index])
    if wanted[2].any():
        pairs = zip(planes, rims, strict=True)
        result[2] = sum(count_tails(plane, rim, bounds, wanted[2]) for plane, rim in pairs) / count
    return result
