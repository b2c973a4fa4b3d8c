"""The style paper's feature channels that are computed from the picture itself."""

from collections.abc import Callable

from brushprint.arrays import Pixels, Vector
from brushprint.features.view import View
from brushprint.images import grey, resize

EMBEDDING, MIDDLE_LAYER, LAST_LAYER = "embedding", "layer-9", "layer-12"
# One size for all, so that a picture's shape or resolution cannot stand in for its style.
_SIDE = 224


def _square(view: View) -> Pixels:
    return resize(view.pixels, _SIDE, _SIDE)


# Each module is imported when its channel is asked for; the built-in model needs none of them.
def _lab_histogram(view: View) -> Vector:
    from brushprint.features.lab_histogram import lab_histogram

    # The root keeps a few full bins from drowning the rest (the Hellinger kernel).
    return lab_histogram(_square(view)) ** 0.5


def _gist(view: View) -> Vector:
    from brushprint.features.gist import gist

    return gist(view.pixels)


def _saliency(view: View) -> Vector:
    from brushprint.features.saliency import saliency

    return saliency(view.pixels) ** 0.5


def _tight_frame(view: View) -> Vector:
    from brushprint.features.tight_frame import statistics

    return statistics(grey(_square(view)), interior=True)


PIXEL_CHANNELS: dict[str, Callable[[View], Vector]] = {
    "lab-histogram": _lab_histogram,
    "gist": _gist,
    "saliency": _saliency,
    "tight-frame": _tight_frame,
}
"""These cost time beyond the one pass through the encoder."""

CHANNELS: dict[str, Callable[[View], Vector]] = {
    **PIXEL_CHANNELS,
    MIDDLE_LAYER: lambda view: view.encoding.layer_statistics(9),
    LAST_LAYER: lambda view: view.encoding.layer_statistics(12),
    EMBEDDING: lambda view: view.encoding.embedding,
}
