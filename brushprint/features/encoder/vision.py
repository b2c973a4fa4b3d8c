"""The image tower: one picture in, its embedding and middle layers out."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from brushprint.arrays import Matrix, Pixels, Vector, unit_rows
from brushprint.features.encoder.cache import cache_path
from brushprint.features.encoder.descriptions import IMAGE_TOWER, Description, Encoder
from brushprint.features.encoder.graphs import vision_graph
from brushprint.features.encoder.int8 import quantise_weights
from brushprint.features.encoder.request_pool import RequestPool
from brushprint.features.encoder.runtime import compile_graph, compile_once, has_bfloat16
from brushprint.features.encoder.weights import (
    Arrays,
    cached_arrays,
    discard_download,
    published_arrays,
    read_arrays,
)
from brushprint.images import resize

MIN_REFERENCE_COSINE = 0.998
"""How near the reference picture's int8 embedding must lie to its fp32 one."""

_FP32, _INT8 = "vision-fp32.safetensors", "vision-int8.safetensors"
_log = logging.getLogger(__name__)
_loading = threading.Lock()


@dataclass(frozen=True)
class Encoding:
    embedding: Vector
    """Unit length."""
    tokens: dict[int, Matrix]
    """For each kept layer, first to last, shape (grid², width): the patches, row by row."""


class ImageEncoder:
    """Thread-safe. Pictures are never batched, so none can affect another's result."""

    def __init__(self, description: Description, compile_for: Callable[[int], Any]) -> None:
        self._description = description
        self._requests = RequestPool(compile_for)

    def encode(self, pixels: Pixels) -> Encoding:
        side, grid, patch = self._description.side, self._description.grid, self._description.patch
        square = resize(pixels, side, side)[: grid * patch, : grid * patch]
        patches = square.reshape(grid, patch, grid, patch, 3).swapaxes(1, 2)
        embedding, *tokens = self._requests.run(
            patches.reshape(1, grid * grid, -1) / np.float32(127.5) - 1
        )
        layers = zip(self._description.kept_layers, tokens, strict=True)
        return Encoding(unit_rows(embedding.ravel()), {layer: batch[0] for layer, batch in layers})


def image_encoder(encoder: Encoder) -> ImageEncoder:
    """This process's tower: int8 where this CPU computes it faithfully, and otherwise fp32."""
    with _loading:
        return _checked_encoder(encoder)


def release() -> None:
    """Give back the towers' memory. They are loaded again if they are needed."""
    with _loading:
        _checked_encoder.cache_clear()


def exact_encoder(encoder: Encoder) -> ImageEncoder:
    path = cached_arrays(encoder, _FP32, partial(_fp32_weights, encoder))
    discard_download(encoder, IMAGE_TOWER)
    return _in_fp32(encoder.description, read_arrays(path))


@cache
def _checked_encoder(encoder: Encoder) -> ImageEncoder:
    description = encoder.description
    path = cached_arrays(encoder, _INT8, partial(_int8_weights, encoder))
    compile_for = partial(
        compile_once,
        encoder,
        "vision-int8",
        lambda: vision_graph(read_arrays(path), description),
        "bf16" if has_bfloat16() else "f32",
    )
    fast = ImageEncoder(description, compile_for)
    # Without VNNI, sums of int8 products saturate.
    cosine = _reference_embedding(fast) @ read_arrays(path, "reference_")["embedding"]
    if cosine >= MIN_REFERENCE_COSINE:
        discard_download(encoder, IMAGE_TOWER)
        return fast
    _log.warning("This CPU computes int8 inexactly (cosine %.4f); using slower fp32.", cosine)
    return exact_encoder(encoder)


def _in_fp32(description: Description, weights: Arrays) -> ImageEncoder:
    graph = vision_graph(weights, description)
    return ImageEncoder(description, partial(compile_graph, graph, "f32"))


def _reference_embedding(encoder: ImageEncoder) -> Vector:
    """Of coloured detail at several scales, which is the same on every machine."""
    rows, columns, channels = np.ogrid[:224, :224, 1:4]
    waves = sum(
        np.sin(rows * channels / period + 3 * np.cos(columns / (period + channels)))
        for period in (3, 11, 37)
    )
    return encoder.encode(np.asarray(127.5 + 42 * waves).astype(np.uint8)).embedding


def _for_graph(weights: Arrays) -> Arrays:
    """Turn the patch convolution into a matrix, and split the pooling head's packed matrices."""
    name = "embeddings.patch_embedding.weight"
    filters = weights[name].transpose(0, 2, 3, 1)
    weights[name] = np.ascontiguousarray(filters.reshape(len(filters), -1))
    for kind in ("weight", "bias"):
        packed = weights.pop(f"head.attention.in_proj_{kind}")
        for part, array in zip("qkv", np.split(packed, 3), strict=True):
            weights[f"head.attention.{part}_proj.{kind}"] = array
    return weights


def _fp32_weights(encoder: Encoder) -> Arrays:
    if (converted := cache_path(encoder, _FP32)).exists():
        return read_arrays(converted)
    return _for_graph(published_arrays(encoder, IMAGE_TOWER))


def _int8_weights(encoder: Encoder) -> Arrays:
    weights = _fp32_weights(encoder)
    reference = _reference_embedding(_in_fp32(encoder.description, weights))
    return {**quantise_weights(weights), "reference_embedding": reference}
