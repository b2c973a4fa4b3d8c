"""Decoded pixels, perhaps reduced, and Lanczos resampling from them to a working size."""

import math
from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Indices, Matrix, Pixels
from brushprint.images.region import Region

_LOBES = 3


@dataclass(frozen=True)
class Raster:
    """sRGB pixels as stored, not yet upright. Each spans `step` of the file's, from `x`, `y`."""

    pixels: Pixels
    x: float = 0
    y: float = 0
    step: int = 1
    averaged: bool = True
    """Whether a reduced pixel is the plain mean of its block."""

    def resampled(self, region: Region, width: int, height: int) -> Pixels:
        """A region, given in the file's pixels, at the size asked for."""
        left, top = (region.x - self.x) / self.step, (region.y - self.y) / self.step
        if self.step == 1 and (width, height) == (region.width, region.height):
            return self.pixels[int(top) : int(top) + height, int(left) : int(left) + width]

        from brushprint.images.kernels import filter_separably, frozen

        # Block means damp fine texture by up to a tenth, which would make a large file's
        # brushwork look softer than a small file's. This much sharpening cancels that.
        sharpening = (1 - self.step**-2) / 21 if self.averaged else 0
        rows, columns, _ = self.pixels.shape
        down = _lanczos_windows(top, region.height / self.step, rows, height, sharpening)
        across = _lanczos_windows(left, region.width / self.step, columns, width, sharpening)
        result: Pixels = filter_separably(frozen(self.pixels), *down, *across)
        return result


def _lanczos_windows(
    start: float, length: float, available: int, count: int, sharpening: float
) -> tuple[Indices, Matrix]:
    """For `count` outputs over a span of inputs: the first input of each, and its weights.

    Nothing outside the span is read, so a frame does not bleed into the painting.
    """
    low, high = max(0, math.floor(start)), min(available, math.ceil(start + length))
    stretch = max(1.0, length / count)
    taps = min(high - low, math.ceil(2 * _LOBES * stretch))
    centers = start + (np.arange(count) + 0.5) * length / count - 0.5
    firsts = np.clip(np.ceil(centers - taps / 2), low, high - taps).astype(np.int64)
    offsets = ((firsts - centers)[:, None] + np.arange(-1, taps + 1)).astype(np.float32) / stretch
    kernel = np.sinc(offsets) * np.sinc(offsets / _LOBES) * (np.abs(offsets) < _LOBES)
    weights = kernel[:, 1:-1] - sharpening * np.diff(kernel, 2)
    return firsts, weights / weights.sum(axis=1, keepdims=True)
