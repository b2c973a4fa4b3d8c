"""Placing the corners of the main work in a photograph of its surroundings."""

import numpy as np

from brushprint.arrays import Matrix, Pixels
from brushprint.errors import PictureError
from brushprint.features.encoder.vision import image_encoder
from brushprint.features.finder import refusals
from brushprint.features.finder.close_up import OUTLINE, close_up
from brushprint.features.finder.finding import LARGEST_CUT, Finding
from brushprint.features.finder.network import CELLS, ENCODER, Maps, maps_of
from brushprint.features.finder.outlines import Patch, fitted_outline, patches_of
from brushprint.images import Picture, Region, limits
from brushprint.images.corners import Corners
from brushprint.images.rectifying import UNIT_SQUARE, homography, projected, rectified_size, warped

_SURELY_A_SCENE = 0.99
"""Below this, a picture in which no work can be outlined is taken for an ordinary photograph."""
_LEAST_PAINT = 0.7
"""Share of an outline that must look like paint from close by. An oval fills 0.79."""
_LARGEST_CUT_OFF = 0.8
"""A work that fills more of the picture, and runs off it, is a reproduction with a margin."""
_RIVAL_AREA = 0.4
"""A second whole work of this size, against the first, might as well be the one meant."""
_SETTLED, _LOOKS = 0.05, 2
"""A close-up that moves a corner by more than this share of its side is followed by another."""
_INSET = 0.008
"""Share of the work dropped on each side, so that no line of the frame remains."""


def find_in_scene(picture: Picture, maps: Maps) -> Finding | None:
    """None if the work all but fills the picture."""
    whole = Corners.of(picture.whole)
    size = whole.array[2]
    not_found = Finding(whole, False, refusals.NOT_FOUND if maps.scene > _SURELY_A_SCENE else None)
    patches = sorted(patches_of(maps.paint), key=_prominence, reverse=True)
    if not patches:
        return not_found
    main, *others = patches
    if main.area > (_LARGEST_CUT_OFF if main.runs_off else LARGEST_CUT):
        return None
    try:
        outline, pixels, within = _looked_at_closely(picture, main.outline * size)
        inner = projected(homography(outline), UNIT_SQUARE * (1 - 2 * _INSET) + _INSET)
        corners = Corners.at(inner.clip(0, size))
        limits().check_shape(Region(0, 0, *rectified_size(corners, picture.whole)))
    except PictureError, np.linalg.LinAlgError:  # The sides make no usable quadrilateral.
        return not_found
    if any(each.area > _RIVAL_AREA * main.area and not each.runs_off for each in others):
        return Finding(corners, False, refusals.SEVERAL_WORKS)
    if _is_cut_off(outline / size):
        return Finding(corners, True, refusals.CUT_OFF)
    flaw = refusals.for_quality(pixels, within.glare)
    return Finding(corners, True, flaw) if flaw or within.paint.mean() > _LEAST_PAINT else not_found


def _prominence(patch: Patch) -> float:
    """A photographer puts the work that is meant near the middle, and all of it in view."""
    off_center = np.linalg.norm(patch.outline.mean(axis=0) - 0.5)
    return float(patch.area * np.exp(-4 * off_center**2) * (0.4 if patch.runs_off else 1))


def _looked_at_closely(picture: Picture, outline: Matrix) -> tuple[Matrix, Pixels, Maps]:
    """The exact outline, the last close-up, and the maps within the outline."""
    for _ in range(_LOOKS):
        near = close_up(picture, outline)
        maps = maps_of(image_encoder(ENCODER).encode(near.pixels))
        found = fitted_outline(maps.paint, fitted_outline(maps.paint, OUTLINE), near.pixels)
        outline = projected(near.to_picture, found)
        if np.abs(found - OUTLINE).max() < _SETTLED:
            break
    paint, glare = (warped(each, found * CELLS, CELLS, CELLS) for each in (maps.paint, maps.glare))
    return outline, near.pixels, Maps(paint, glare, maps.scene)


def _is_cut_off(outline: Matrix) -> bool:
    """Whether a side lies on the picture's border or beyond it."""
    middles = (outline + np.roll(outline, 1, axis=0)) / 2
    return bool(np.abs(middles - 0.5).max() > 0.497)
