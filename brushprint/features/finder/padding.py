"""Flat black, grey or white bars, with which a program filled a reproduction out."""

import numpy as np

from brushprint.arrays import Matrix, Pixels

_FLAT = 6
"""Grey levels by which compression may move a bar's colour."""
_RINGING = 16
"""Pixels beside an edge in which it moves the colour more: a JPEG's block of colour."""
_STRAIGHT = 0.8
"""Share of the work's edge that must stand out from the bar."""


def inside_padding(pixels: Pixels) -> Matrix | None:
    """The left and top, then the right and bottom, as shares of the picture; None without bars."""
    colour = pixels[0, 0].astype(np.int16)
    if np.ptp(colour) > _FLAT or np.abs(pixels[[0, -1]][:, [0, -1]] - colour).max() > _FLAT:
        return None
    marked = np.abs(pixels - colour).max(axis=2) > _FLAT
    spans = [np.flatnonzero(marked.any(axis=axis)) for axis in (0, 1)]
    if min(map(len, spans)) < 2 * _RINGING:
        return None
    (left, right), (top, bottom) = ((span[0], span[-1] + 1) for span in spans)
    work, insets = marked[top:bottom, left:right], []
    for turns in range(4):  # Top, right, bottom, left.
        edge = np.rot90(work, turns)[: _RINGING + 1].mean(axis=1) > _STRAIGHT
        if not edge[-1]:
            return None
        insets.append(0 if edge.all() else np.flatnonzero(~edge)[-1] + 1)
    box = np.array([[left + insets[3], top + insets[0]], [right - insets[1], bottom - insets[2]]])
    return np.asarray(box / marked.shape[::-1])
