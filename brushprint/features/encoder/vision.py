"""The image tower: one picture in, its embedding and middle layers out."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from brushprint.arrays import Matrix, Pixels, Vector
from brushprint.features.encoder.graphs import GRID, PATCH, SIDE, WIDTH, vision_graph
from brushprint.features.encoder.int8 import quantise_weights
from brushprint.features.encoder.lanes import Lanes
from brushprint.features.encoder.runtime import compile_graph, compile_once, has_bfloat16
from brushprint.features.encoder.weights import Arrays, converted_tower, read_arrays
from brushprint.images import resize

LAYERS = (4, 6, 9, 12)
"""The middle layers that are kept, of 12."""

MIN_REFERENCE_COSINE = 0.998
"""How near the reference picture's int8 embedding must lie to its fp32 one."""

_TOWER = "vision_model."
_log = logging.getLogger(__name__)
_loading = threading.Lock()


@dataclass(frozen=True)
class Encoding:
    embedding: Vector
    """Shape (768,), unit length."""
    tokens: dict[int, Matrix]
    """For each of `LAYERS`, shape (196, 768): the 14×14 patches, row by row."""

    def layer_statistics(self, layer: int) -> Vector:
        """Each channel's mean over the patches, then the log of its spread; shape (1536,)."""
        tokens = self.tokens[layer]
        return np.concatenate([tokens.mean(axis=0), np.log(tokens.std(axis=0) + 1e-3)])


class ImageEncoder:
    """Thread-safe. Pictures are never batched, so none can affect another's result."""

    def __init__(self, compile_for: Callable[[int], Any]) -> None:
        self._lanes = Lanes(compile_for)

    def encode(self, pixels: Pixels) -> Encoding:
        square = resize(pixels, SIDE, SIDE).reshape(GRID, PATCH, GRID, PATCH, 3)
        patches = square.swapaxes(1, 2).reshape(1, GRID * GRID, -1) / np.float32(127.5) - 1
        embedding, *tokens = self._lanes.run(patches)
        return Encoding(
            embedding.ravel() / np.linalg.norm(embedding),
            {layer: batch[0] for layer, batch in zip(LAYERS, tokens, strict=True)},
        )


def image_encoder() -> ImageEncoder:
    """This process's encoder: int8 where this CPU computes it faithfully, and otherwise fp32."""
    with _loading:
        return _checked_encoder()


def exact_encoder() -> ImageEncoder:
    return _in_fp32(read_arrays(converted_tower("vision-fp32", _TOWER, _for_graph)))


@cache
def _checked_encoder() -> ImageEncoder:
    path = converted_tower("vision-int8", _TOWER, _for_int8_graph)
    floats = "bf16" if has_bfloat16() else "f32"
    graph = partial(
        compile_once, "vision-int8", lambda: vision_graph(read_arrays(path), LAYERS), floats
    )
    encoder, reference = ImageEncoder(graph), read_arrays(path, "reference_")["embedding"]
    # Without VNNI, sums of int8 products saturate.
    cosine = encoder.encode(_reference_picture()).embedding @ reference
    if cosine >= MIN_REFERENCE_COSINE:
        return encoder
    _log.warning("This CPU computes int8 inexactly (cosine %.4f); using slower fp32.", cosine)
    return exact_encoder()


def _in_fp32(weights: Arrays) -> ImageEncoder:
    return ImageEncoder(partial(compile_graph, vision_graph(weights, LAYERS), "f32"))


def _reference_picture() -> Pixels:
    """Coloured detail at several scales; the same on every machine."""
    rows, columns, channels = np.ogrid[:SIDE, :SIDE, 1:4]
    waves = sum(
        np.sin(rows * channels / period + 3 * np.cos(columns / (period + channels)))
        for period in (3, 11, 37)
    )
    return np.asarray(127.5 + 42 * waves).astype(np.uint8)


def _for_graph(weights: Arrays) -> Arrays:
    """Turn the patch convolution into a matrix, and split the pooling head's packed matrices."""
    name = "embeddings.patch_embedding.weight"
    weights[name] = np.ascontiguousarray(weights[name].transpose(0, 2, 3, 1).reshape(WIDTH, -1))
    for kind in ("weight", "bias"):
        packed = weights.pop(f"head.attention.in_proj_{kind}")
        for part, array in zip("qkv", np.split(packed, 3), strict=True):
            weights[f"head.attention.{part}_proj.{kind}"] = array
    return weights


def _for_int8_graph(published: Arrays) -> Arrays:
    weights = _for_graph(published)
    reference = _in_fp32(weights).encode(_reference_picture()).embedding
    return {**quantise_weights(weights), "reference_embedding": reference}
