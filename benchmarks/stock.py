"""The best alternative: Pillow's draft decoding, and the encoder as OpenVINO runs it by default.

That is bf16 where the processor has it, and otherwise fp32. It gives only the embedding.
"""

import io
from functools import cache

import numpy as np
from PIL import Image

from benchmarks.floors import VERDICT
from brushprint.features.encoder.graphs import vision_graph
from brushprint.features.encoder.runtime import openvino
from tests.exact_encoder import exact_weights

_DESCRIPTION = VERDICT.encoder.description


@cache
def tower():
    graph = vision_graph(exact_weights(VERDICT.encoder), _DESCRIPTION)
    embedding_only = openvino.Model([graph.get_results()[0]], graph.get_parameters())
    return openvino.Core().compile_model(embedding_only, "CPU")


def embed(body):
    side, grid, patch = _DESCRIPTION.side, _DESCRIPTION.grid, _DESCRIPTION.patch
    image = Image.open(io.BytesIO(body))
    image.draft("RGB", (side, side))
    square = np.asarray(image.convert("RGB").resize((side, side), Image.Resampling.BICUBIC))
    patches = square.reshape(grid, patch, grid, patch, 3).swapaxes(1, 2)
    return tower()(patches.reshape(1, grid**2, -1) / np.float32(127.5) - 1)[0]
