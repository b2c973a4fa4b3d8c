"""Colour GIST (Oliva and Torralba, 2001), with the filter bank of the LEAR implementation."""

from functools import cache

import numpy as np
from scipy import fft

from brushprint.arrays import Matrix, Pixels, Vector
from brushprint.images import resize

SIDE, BLOCKS = 256, 4
ORIENTATIONS = (8, 8, 4)
"""At each scale, fine to coarse."""
_PREFILTER_CYCLES = 4


def gist(pixels: Pixels) -> Vector:
    """Mean Gabor energy by colour (3), filter (20) and block (4×4), flattened to 960."""
    planes = np.moveaxis(resize(pixels, SIDE, SIDE), -1, 0).astype(np.float32)
    spectra = fft.fft2(_evened(planes))
    block = SIDE // BLOCKS
    energies = [
        np.abs(fft.ifft2(spectra * gabor, overwrite_x=True))
        .reshape(3, BLOCKS, block, BLOCKS, block)
        .mean(axis=(2, 4))
        for gabor in _gabor_bank()
    ]
    return np.stack(energies, axis=1).ravel()


def _frequencies() -> tuple[Matrix, Matrix]:
    """Radius (cycles per picture) and angle of each cell of the spectrum."""
    cycles = fft.fftfreq(SIDE, 1 / SIDE).astype(np.float32)
    return np.hypot(cycles, cycles[:, None]), np.arctan2(cycles[:, None], cycles)


def _evened(planes: Matrix) -> Matrix:
    """Remove slow changes of illumination, and divide by the local contrast."""
    low_pass = 2 ** -((_frequencies()[0][:, : SIDE // 2 + 1] / _PREFILTER_CYCLES) ** 2)

    def blurred(values: Matrix) -> Matrix:
        return np.asarray(fft.irfft2(fft.rfft2(values) * low_pass))

    logarithms = np.log1p(planes)
    detail = logarithms - blurred(logarithms)
    return np.asarray(detail / (0.2 + np.sqrt(np.abs(blurred(detail.mean(axis=0) ** 2)))))


@cache
def _gabor_bank() -> list[Matrix]:
    radius, angle = _frequencies()
    bank = []
    for scale, count in enumerate(ORIENTATIONS):
        radial = 3.5 * (radius / SIDE / (0.3 / 1.85**scale) - 1) ** 2
        for orientation in range(count):
            turned = (angle + np.pi * orientation / count + np.pi) % (2 * np.pi) - np.pi
            bank.append(np.exp(-radial - 2 * np.pi * (count / 8) ** 2 * turned**2))
    return bank
