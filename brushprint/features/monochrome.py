"""Telling a grey or toned picture from one in colour."""

from typing import Literal

import numpy as np

from brushprint.arrays import Pixels

_SAMPLING, _MOST_COLOUR = 8, 4.5
"""Every eighth pixel is read, and may stray this many grey levels from one line of tones."""
_MOST_TINT = 3
"""Grey levels between a grey picture's channels, on average."""


def single_tone(pixels: Pixels) -> Literal["grey", "toned"] | None:
    """None for a picture in colour.

    An X-ray is grey. A sepia print is toned: its colours lie between its ink's and its paper's.
    """
    colours = pixels[::_SAMPLING, ::_SAMPLING].reshape(-1, 3)
    if np.ptp(colours, axis=1).mean() < _MOST_TINT:
        return "grey"
    spread = np.linalg.eigvalsh(np.cov(colours.T, bias=True))[1]
    return "toned" if spread < _MOST_COLOUR**2 else None
