"""Convert the encoder and compile the kernels, so that the image starts with no network."""

from brushprint import images
from brushprint.features.encoder.text import embed_texts
from brushprint.features.fusion_channels import EXTRACTION
from brushprint.models.loading import built_in_paths, load

if __name__ == "__main__":
    images.warm_up()
    embed_texts(["a painting"], EXTRACTION.encoder)  # For training, and for searching by words.
    for model in map(load, built_in_paths()):
        model.warm_up()
