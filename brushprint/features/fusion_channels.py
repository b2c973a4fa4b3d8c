"""The four channels through which the `fusion` method looks at a painting."""

import numpy as np

from brushprint.arrays import Matrix, Vector
from brushprint.errors import PictureError
from brushprint.features.encoder.weights import IDENTITY
from brushprint.features.texture import texture
from brushprint.features.view import WORKING_SIZE, View

TEXTURE, EMBEDDING = "texture", "embedding"
LAYER_CHANNELS = {"early_layers": (4, 6), "late_layers": (9, 12)}
DESCRIPTIONS = {
    TEXTURE: "brush texture",
    "early_layers": "handling of paint and line",
    "late_layers": "drawing of forms",
    EMBEDDING: "subject and overall manner",
}
SMALLEST_SIDE = 224
"""The size of the smallest copies that training sees."""
EXTRACTION = {"working_size": WORKING_SIZE, "encoder": IDENTITY, "channels": 1}
"""All that affects a channel's values. Raise `channels` with any change to their code."""


def measure(view: View, channel: str) -> Vector:
    if channel == TEXTURE:
        return texture(view.pixels)
    if channel == EMBEDDING:
        return view.encoding.embedding
    mean: Vector = patches(view, channel).mean(axis=0)
    return mean


def patches(view: View, channel: str) -> Matrix:
    """A layer channel, patch by patch. Unit length keeps a few huge tokens from ruling it."""
    layers = [view.encoding.tokens[layer] for layer in LAYER_CHANNELS[channel]]
    return np.hstack(
        [each / np.sqrt(np.einsum("ij,ij->i", each, each))[:, None] for each in layers]
    )


def require_size(view: View) -> None:
    whole = view.picture.whole
    region = whole if whole.short_side < SMALLEST_SIDE else view.region
    region.require_within(whole)
    if region.short_side < SMALLEST_SIDE:
        what = "picture" if region == whole else "region" if view.given_region else "painted area"
        raise PictureError(
            f"The {what} is {region.width}×{region.height}; this model needs {SMALLEST_SIDE} px "
            "on its short side. Send a larger scan."
        )
