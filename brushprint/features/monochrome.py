"""Telling a grey or toned picture from one in colour."""

from typing import Literal

import numpy as np

from brushprint.arrays import Pixels

_SAMPLING, _MOST_COLOUR = 8, 4.5
"""Every eighth pixel is read, and may stray this many grey levels from one line of tones."""
_WELL_LIT = 200
"""Below this level of its highlights, a picture's colours have shrunk with its light."""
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
    light = min(1, np.percentile(colours.max(axis=1), 99) / _WELL_LIT)
    return "toned" if spread < (light * _MOST_COLOUR) ** 2 else None
