"""The joint CIELAB colour histogram of Palermo, Hays and Efros (2012)."""

import numpy as np

from brushprint.arrays import Matrix, Pixels, Vector

BINS = (4, 14, 14)
# The extent of the sRGB gamut along L*, a* and b*.
_LOWEST, _HIGHEST = np.array([[0, -87, -108], [100, 99, 95]], np.float32)
_SRGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]], np.float32
)
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS > 0.04045, ((_LEVELS + 0.055) / 1.055) ** 2.4, _LEVELS / 12.92)


def to_lab(pixels: Pixels) -> Matrix:
    """L*, a* and b* under D65, shape (height, width, 3)."""
    relative = _LINEAR[pixels] @ (_SRGB_TO_XYZ.T / _SRGB_TO_XYZ.sum(axis=1))
    curved = np.where(relative > 0.008856, np.cbrt(relative), 7.787 * relative + 16 / 116)
    x, y, z = np.moveaxis(curved, -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def lab_histogram(pixels: Pixels) -> Vector:
    """The share of the pixels in each of 4×14×14 bins, flattened to 784."""
    position = (to_lab(pixels).reshape(-1, 3) - _LOWEST) / (_HIGHEST - _LOWEST) * BINS
    bins = np.ravel_multi_index(tuple(position.astype(np.intp).T), BINS, mode="clip")
    return np.bincount(bins, minlength=np.prod(BINS)) / len(bins)
