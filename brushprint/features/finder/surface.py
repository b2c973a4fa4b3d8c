"""The painted surface of any picture: a bare reproduction, a work on show, or neither."""

import importlib

import numpy as np

from brushprint.arrays import Pixels
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.encoder.vision import Encoding, image_encoder
from brushprint.features.finder import refusals
from brushprint.features.finder.finding import LARGEST_CUT, Finding
from brushprint.features.finder.network import (
    CELLS,
    ENCODER,
    WEIGHTS_FILES,
    Maps,
    maps_of,
    trained_weights,
)
from brushprint.features.finder.padding import inside_padding
from brushprint.images import Picture
from brushprint.images.corners import Corners
from brushprint.images.rectifying import UNIT_SQUARE, side_lengths

_PERHAPS_A_SCENE = 0.3
"""Bare works score near 0. One with a plain white border may score anything above that."""
_ALL_PAINT = 0.87
"""An area with less paint than this, against its own middle, has a frame within it."""
_NO_SCENE, _ONLY_PAINT, _NO_GLARE = 0.02, 0.97, 0.02
"""Far stricter than the finder's own limits, so that it sees every picture that it might cut."""


def is_surely_bare(pixels: Pixels, encoding: Encoding, encoder: Encoder) -> bool:
    """Whether another encoder's pass shows one clear, bare work, sparing the finder's."""
    maps = maps_of(encoding, encoder)
    return bool(
        maps.scene < _NO_SCENE
        and maps.paint.mean() > _ONLY_PAINT
        and maps.glare.mean() < _NO_GLARE
        and inside_padding(pixels) is None
        and refusals.for_quality(pixels, maps.glare) is None
    )


def find_painted_surface(picture: Picture, pixels: Pixels, encoding: Encoding) -> Finding:
    """`pixels` and `encoding` are of the whole picture. Only a work on show is encoded again."""
    maps, whole = maps_of(encoding), Corners.of(picture.whole)
    if finding := _between_bars(whole, pixels, maps):
        return finding
    if maps.scene > _PERHAPS_A_SCENE:
        # Imported here, so that a bare picture never waits for OpenCV to load.
        from brushprint.features.finder.scene import find_in_scene

        if finding := find_in_scene(picture, maps):
            return finding
    if maps.paint.mean() < 0.5:
        return Finding(whole, is_one_work=False)
    return Finding(whole, is_one_work=True, refusal=refusals.for_quality(pixels, maps.glare))


def _between_bars(whole: Corners, pixels: Pixels, maps: Maps) -> Finding | None:
    """A padded reproduction, unless a frame or a wall lies within the padding too."""
    box = inside_padding(pixels)
    if box is None or np.prod(box[1] - box[0]) > LARGEST_CUT:
        return None
    (left, top), (right, bottom) = np.floor(box[0] * CELLS), np.ceil(box[1] * CELLS)
    cells = np.s_[int(top) : int(bottom), int(left) : int(right)]
    outline = (box[0] + UNIT_SQUARE * (box[1] - box[0])) * whole.array[2]
    paint = maps.paint[cells]
    middle = paint[tuple(slice(length // 4, length - length // 4) for length in paint.shape)]
    if (
        paint.mean() < max(0.5, _ALL_PAINT * float(middle.mean()))
        or side_lengths(outline).min() < 2
    ):
        return None
    return Finding(Corners.at(outline), True, refusals.for_quality(pixels, maps.glare[cells]))


def warm_up() -> None:
    """Load what the first photograph would otherwise wait for."""
    for encoder in WEIGHTS_FILES:
        trained_weights(encoder)
    image_encoder(ENCODER).warm_up()
    importlib.import_module("brushprint.features.finder.scene")
