"""Convert the encoder and compile the kernels, so that the image starts with no network."""

from brushprint import images
from brushprint.features.encoder.text import embed_texts
from brushprint.features.encoder.vision import exact_encoder
from brushprint.models.loading import built_in_paths, load

if __name__ == "__main__":
    images.warm_up()
    for model in map(load, built_in_paths()):
        if model.encoder:
            # For a host whose CPU computes int8 inexactly. The int8 weights are made from these.
            exact_encoder(model.encoder)
            embed_texts(["a painting"], model.encoder)
        model.warm_up()
