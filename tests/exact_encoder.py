"""The image tower with its published weights, in fp32: what the int8 one is held to."""

from functools import partial

from brushprint.features.encoder.descriptions import IMAGE_TOWER
from brushprint.features.encoder.vision import in_floats, published_weights
from brushprint.features.encoder.weights import cached_arrays, discard_download, read_arrays


def exact_weights(encoder):
    path = cached_arrays(encoder, "vision-fp32.safetensors", partial(published_weights, encoder))
    discard_download(encoder, IMAGE_TOWER)
    return read_arrays(path)


def exact_encoder(encoder):
    return in_floats(encoder.description, exact_weights(encoder))
