"""Exact integer sums and counts over a plane's filter coefficients, which are never stored.

A few rows at a time are laid end to end in a *band*, with two zeros before each. A 3×3 window
that slides along the band meets every coefficient of the *full* convolution in one long loop,
whatever the plane's width. The coefficients that are not wanted form a thin *rim*, which is
computed apart and subtracted.

The casts to 16 and 32 bits are what lets LLVM fill its vector lanes.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Mask
from brushprint.compiling import kernel_part
from brushprint.features.tight_frame.filters import FILTER_COUNT, WEIGHTS

type Integers = NDArray[np.integer[Any]]

_TAPS = np.ascontiguousarray(WEIGHTS[:, ::-1, ::-1]).reshape(FILTER_COUNT, 9).astype(np.int16)
_BAND_ROWS = 32
_RUN = 2048
"""Windows in one inner loop: three rows of that length stay in the first-level cache."""

_LAGS = np.array([(y, x) for y in range(3) for x in range(-2, 3) if (y, x) >= (0, 0)])
_PADDED = np.pad(WEIGHTS, ((0, 0), (2, 2), (2, 2)))
_LAG_WEIGHTS = np.array(
    [
        (WEIGHTS * _PADDED[:, 2 + y : 5 + y, 2 + x : 5 + x]).sum((1, 2)) * (2 if y or x else 1)
        for y, x in _LAGS
    ]
)
"""A filter's sum of squares is its own autocorrelation times the plane's, over 13 lags."""


@kernel_part
def _fill_band(band: Integers, plane: Integers, top: int) -> int:
    """Copy the rows from `top` on, with zeros outside the plane; return the number of windows."""
    height, width = plane.shape
    rows = min(_BAND_ROWS, height - top)
    for row in range(rows + 2):
        target = band[row * (width + 2) + 2 :]
        if 0 <= top + row < height:
            source = plane[top + row]
            for x in range(width):
                target[x] = source[x]
        else:
            target[:width] = 0
    return int(rows * (width + 2))


@kernel_part
def _rim_coefficients(plane: Integers, depth: int, wanted: Mask) -> Integers:
    """The outer `depth` rings of the full convolution, shape (filters, positions)."""
    height, width = plane.shape
    length = (height + 2) * (width + 2) - (height + 2 - 2 * depth) * (width + 2 - 2 * depth)
    windows = np.zeros((9, length), np.int32)
    position = 0
    for top in range(-2, height):
        left = -2
        while left < width:
            for y in range(max(top, 0), min(top + 3, height)):
                for x in range(max(left, 0), min(left + 3, width)):
                    windows[3 * (y - top) + x - left, position] = plane[y, x]
            position += 1
            left += 1
            if left == depth - 2 and depth - 2 <= top < height - depth:
                left = width - depth
    rim = np.zeros((FILTER_COUNT, length), np.int32)
    for index in range(FILTER_COUNT):
        for tap in range(9):
            weight = _TAPS[index, tap]
            if wanted[index] and weight:
                for position in range(length):
                    rim[index, position] += weight * windows[tap, position]
    return rim


@kernel_part
def _dot(first: Integers, second: Integers, length: int) -> int:
    total = np.int32(0)
    for i in range(length):
        total = np.int32(total + np.int32(first[i] * second[i]))
    return int(total)


def sum_coefficients(
    plane: Integers, peak: int, depth: int, summed: Mask, squared: Mask
) -> tuple[Integers, Integers]:
    """Each filter's sum and sum of squares, shape (2, filters), and the rim left out of them."""
    height, width = plane.shape
    stride = width + 2
    band = np.zeros((_BAND_ROWS + 2) * stride + 2, np.int16)
    run = min(_RUN, 2**31 // peak**2 // 128 * 128)  # so that `_dot` cannot overflow
    ones = np.ones(run, np.int16)
    needed = np.zeros(len(_LAGS), np.bool_)
    for lag in range(len(_LAGS)):
        for index in range(FILTER_COUNT):
            needed[lag] |= squared[index] and _LAG_WEIGHTS[lag, index] != 0

    total = 0
    products = np.zeros(len(_LAGS), np.int64)
    for top in range(0, height, _BAND_ROWS):
        windows = _fill_band(band, plane, top)
        for start in range(0, windows, run):
            length = min(run, windows - start)
            total += _dot(band[start:], ones, length)
            for lag in range(len(_LAGS)):
                if needed[lag]:
                    shifted = start + _LAGS[lag, 0] * stride + _LAGS[lag, 1]
                    products[lag] += _dot(band[start:], band[shifted:], length)

    rim = _rim_coefficients(plane, depth, summed)
    sums = np.zeros((2, FILTER_COUNT), np.int64)
    for index in range(FILTER_COUNT):
        plain, squares = total * _TAPS[index].sum(), 0
        for lag in range(len(_LAGS)):
            squares += _LAG_WEIGHTS[lag, index] * products[lag]
        for position in range(rim.shape[1]):
            plain -= rim[index, position]
            squares -= np.int64(rim[index, position]) * rim[index, position]
        sums[0, index], sums[1, index] = plain, squares
    return sums, rim


@kernel_part
def _tally(count: Any, window: Any, index: int, low: int, high: int) -> Any:
    """Add one to `count` if filter `index` takes the 3×3 `window` outside the bounds."""
    excess = np.int16(-low)
    for tap in range(9):
        excess = np.int16(excess + np.int16(_TAPS[index, tap] * window[tap]))
    # A value below `low` wraps round, so one comparison tests both bounds.
    return np.uint16(count + np.uint16(np.uint16(excess) > np.uint16(high - low)))


def _tail_counter(trios: tuple[tuple[int, int, int], ...]) -> Callable[..., None]:
    """Count tails with one loop for each trio of filters that holds a wanted one.

    The closure makes the filters' weights constants, so their zeros and multiplications vanish.
    """
    if not trios:
        return kernel_part(lambda run, taps, low, high, wanted, tails: None)
    a, b, c = trios[0]
    count_the_rest = _tail_counter(trios[1:])

    @kernel_part
    def count(
        run: Integers, taps: Integers, low: Integers, high: Integers, wanted: Mask, tails: Integers
    ) -> None:
        if wanted[a] or wanted[b] or wanted[c]:
            first = second = third = np.uint16(0)
            for i in range(np.uint64(len(run)) - taps[8]):
                window = (
                    *(run[i + taps[0]], run[i + taps[1]], run[i + taps[2]]),
                    *(run[i + taps[3]], run[i + taps[4]], run[i + taps[5]]),
                    *(run[i + taps[6]], run[i + taps[7]], run[i + taps[8]]),
                )
                first = _tally(first, window, a, low[a], high[a])
                second = _tally(second, window, b, low[b], high[b])
                third = _tally(third, window, c, low[c], high[c])
            tails[a] += first
            tails[b] += second
            tails[c] += third
        count_the_rest(run, taps, low, high, wanted, tails)

    return count


# Loading pixels takes longer than adding them, so filters that read the same ones share a loop.
_count_run = _tail_counter(
    ((0, 6, 7), (3, 4, 13), (1, 11, 17), (2, 12, 15), (5, 8, 9), (10, 14, 16))
)


def count_tails(plane: Integers, rim: Integers, bounds: Integers, wanted: Mask) -> Integers:
    """How many of each filter's coefficients lie outside its `bounds`, shape (2, filters)."""
    height, width = plane.shape
    stride = width + 2
    band = np.zeros((_BAND_ROWS + 2) * stride + 2, np.int16)
    tails = np.zeros(FILTER_COUNT, np.int64)
    # Unsigned, so that no index is tested for a sign; in an array, so that LLVM loads each tap
    # afresh instead of passing it on from one window to the next.
    taps = np.array([y * stride + x for y in range(3) for x in range(3)], np.uint64)
    for top in range(-2, height, _BAND_ROWS):
        windows = _fill_band(band, plane, top)
        for start in range(0, windows, _RUN):
            run = band[start : min(start + _RUN, windows) + 2 * stride + 2]
            _count_run(run, taps, bounds[0], bounds[1], wanted, tails)
    for index in range(FILTER_COUNT):
        low, high, outside = bounds[0, index], bounds[1, index], 0
        for position in range(rim.shape[1]):
            outside += (rim[index, position] < low) | (rim[index, position] > high)
        tails[index] -= outside
    return tails
