"""Colour spaces that a file describes by numbers, and not by an ICC profile."""

from collections.abc import Sequence

import imagecodecs
import numpy as np

from brushprint.arrays import Vector
from brushprint.errors import UnsupportedPictureError
from brushprint.images.colour import Colour, Profile, Space, require_standard_range

type Curve = Vector
"""The light, from 0 to 1, at evenly spaced levels."""

D65 = (0.3127, 0.3290)
SRGB = (*D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
"""Chromaticities: x and y of white, red, green and blue."""
USUAL_GAMMA = 2.2

_LEVELS = np.linspace(0, 1, 1024, dtype=np.float32)
_SRGB_CURVE = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_P3 = (0.680, 0.320, 0.265, 0.690, 0.150, 0.060)
_SMPTE_170 = ("SMPTE 170", (*D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070))
_CODED_PRIMARIES = {
    **dict.fromkeys((0, 1, 2), ("BT.709", SRGB)),
    4: ("BT.470 M", (0.310, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08)),
    5: ("BT.470 BG", (*D65, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06)),
    6: _SMPTE_170,
    7: _SMPTE_170,
    8: ("Generic film", (0.310, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049)),
    9: ("BT.2020", (*D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046)),
    11: ("DCI-P3", (0.314, 0.351, *_P3)),
    12: ("Display P3", (*D65, *_P3)),
    22: ("EBU 3213", (*D65, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077)),
}
_CODED_GAMMAS = {
    # Still pictures marked with a video camera's curve are shown with sRGB's.
    **dict.fromkeys((0, 1, 2, 6, 7, 11, 12, 13, 14, 15)),
    4: 2.2,
    5: 2.8,
    8: 1.0,
    17: 2.6,
}


def adobe_rgb() -> Colour:
    return Colour("rgb", Profile("Adobe RGB (1998)", imagecodecs.cms_profile("adobergb")))


def romm_rgb() -> Colour:
    chromaticities = (0.3457, 0.3585, 0.7347, 0.2653, 0.1596, 0.8404, 0.0366, 0.0001)
    curve = np.where(_LEVELS < 1 / 32, _LEVELS / 16, _LEVELS**1.8)
    return _built("rgb", "ROMM RGB", chromaticities, curve)


def described_colour(
    space: Space, chromaticities: Sequence[float], response: float | Curve | None
) -> Colour:
    """From chromaticities and a gamma or a curve. What is absent or absurd is taken from sRGB."""
    if space not in ("gray", "rgb"):
        return Colour(space)
    if space == "gray" or not _is_gamut(chromaticities):
        chromaticities = SRGB
    like_srgb = np.allclose(chromaticities, SRGB, atol=0.002)
    if not isinstance(response, np.ndarray):
        # Programs that mean sRGB write its nearest plain gamma.
        absurd = response is None or not 0.1 <= response <= 10
        if absurd or (like_srgb and abs((response or 0) - USUAL_GAMMA) < 0.03):
            response = None
    if like_srgb and response is None:
        return Colour(space)
    return _built(space, "Declared by the file", chromaticities, _curve(response))


def gamma_colour(space: Space, chromaticities: Sequence[float], gamma: float | None) -> Colour:
    """From PNG's cHRM and gAMA, whose gamma encodes light, and so is the inverse of the usual."""
    return described_colour(space, chromaticities, 1 / gamma if gamma else None)


def coded_colour(space: Space, primaries: int, transfer: int, narrow: bool = False) -> Colour:
    """From ITU-T H.273 code points. `narrow` samples run from 16 to 235, in terms of 8 bits."""
    require_standard_range(transfer)
    if primaries not in _CODED_PRIMARIES or transfer not in _CODED_GAMMAS:
        raise UnsupportedPictureError(
            f"The picture's colour space (H.273 primaries {primaries}, transfer {transfer}) is "
            "not one that Brushprint reads. Export it in sRGB, or with an ICC profile."
        )
    name, chromaticities = _CODED_PRIMARIES[primaries]
    gamma = _CODED_GAMMAS[transfer]
    if (chromaticities == SRGB or space == "gray") and gamma is None and not narrow:
        return Colour(space)
    curve = _curve(gamma)
    if narrow:
        curve = np.interp((_LEVELS * 255 - 16) / 219, _LEVELS, curve)
    return _built(space, name, chromaticities, curve)


def _is_gamut(chromaticities: Sequence[float]) -> bool:
    """Whether the white is a mixture of the three primaries."""
    if len(chromaticities) != len(SRGB):
        return False
    points = np.column_stack([np.reshape(chromaticities, (4, 2)), np.ones(4)])
    if abs(np.linalg.det(points[1:])) < 0.01:
        return False
    return bool((np.linalg.solve(points[1:].T, points[0]) > 0).all())


def _curve(response: float | Curve | None) -> Curve:
    if isinstance(response, np.ndarray):
        return np.interp(_LEVELS, np.linspace(0, 1, len(response)), response)
    return _SRGB_CURVE if response is None else _LEVELS**response


def _built(space: Space, name: str, chromaticities: Sequence[float], curve: Curve) -> Colour:
    white, *corners = ([x, y, 1] for x, y in np.reshape(chromaticities, (4, 2)).tolist())
    icc = imagecodecs.cms_profile(
        "gray" if space == "gray" else "rgb",
        whitepoint=white,
        primaries=None if space == "gray" else np.ravel(corners).tolist(),
        transferfunction=curve.astype(np.float32),
    )
    return Colour(space, Profile(name, icc))
