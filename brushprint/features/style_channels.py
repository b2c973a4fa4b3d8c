"""The style paper's feature channels that are computed from the picture itself."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from brushprint.arrays import Pixels, Vector
from brushprint.features.extraction import FORMAT_1, Extraction
from brushprint.features.view import View
from brushprint.images import grey, resize

EMBEDDING, MIDDLE_LAYER, LAST_LAYER = "embedding", "layer-9", "layer-12"
"""The layers are named for their places in an encoder of twelve."""
EXTRACTION = FORMAT_1
"""What new models are trained with. A stored model goes on using its own."""

type Channel = Callable[[View, Extraction], Vector]

# One size for all, so that a picture's shape or resolution cannot stand in for its style.
_SIDE = 224


def _square(view: View, extraction: Extraction) -> Pixels:
    return resize(view.pixels_for(extraction), _SIDE, _SIDE)


# Each module is imported when its channel is asked for; the built-in model needs none of them.
def _lab_histogram(view: View, extraction: Extraction) -> Vector:
    from brushprint.features.lab_histogram import lab_histogram

    # The root keeps a few full bins from drowning the rest (the Hellinger kernel).
    return lab_histogram(_square(view, extraction)) ** 0.5


def _gist(view: View, extraction: Extraction) -> Vector:
    from brushprint.features.gist import gist

    return gist(view.pixels_for(extraction))


def _saliency(view: View, extraction: Extraction) -> Vector:
    from brushprint.features.saliency import saliency

    return saliency(view.pixels_for(extraction)) ** 0.5


def _tight_frame(view: View, extraction: Extraction) -> Vector:
    from brushprint.features.tight_frame import statistics

    return statistics(grey(_square(view, extraction)), interior=True)


def _layer_statistics(kept: int, view: View, extraction: Extraction) -> Vector:
    """Each component's mean over the patches, then the log of its spread."""
    tokens = list(view.encoding_for(extraction).tokens.values())[kept]
    return np.concatenate([tokens.mean(axis=0), np.log(tokens.std(axis=0) + 1e-3)])


def _embedding(view: View, extraction: Extraction) -> Vector:
    return view.encoding_for(extraction).embedding


PIXEL_CHANNELS: dict[str, Channel] = {
    "lab-histogram": _lab_histogram,
    "gist": _gist,
    "saliency": _saliency,
    "tight-frame": _tight_frame,
}
"""These cost time beyond the one pass through the encoder."""

REVISIONS: dict[int, Mapping[str, Channel]] = {
    1: {
        **PIXEL_CHANNELS,
        MIDDLE_LAYER: partial(_layer_statistics, -2),
        LAST_LAYER: partial(_layer_statistics, -1),
        EMBEDDING: _embedding,
    },
}
"""By `Extraction.channels`. Stored models read these, so a change is a new revision."""
