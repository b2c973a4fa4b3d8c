"""The image tower: one picture in, its embedding and middle layers out."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from brushprint.arrays import Matrix, Pixels, Vector, unit_rows
from brushprint.errors import EncoderError
from brushprint.features.encoder.descriptions import IMAGE_TOWER, Description, Encoder
from brushprint.features.encoder.graphs import vision_graph
from brushprint.features.encoder.int8 import (
    Product,
    convolved_product,
    matrix_product,
    quantise_weights,
)
from brushprint.features.encoder.request_pool import RequestPool
from brushprint.features.encoder.runtime import (
    compile_graph,
    compile_once,
    has_bfloat16,
    is_compiled,
)
from brushprint.features.encoder.weights import (
    Arrays,
    cached_arrays,
    discard_download,
    published_arrays,
    read_arrays,
)
from brushprint.images import resize

MIN_REFERENCE_COSINE = 0.998
"""How near the reference picture's int8 embedding must lie to the one computed in fp32."""

_log = logging.getLogger(__name__)
_loading = threading.Lock()
_asked_for: set[Encoder] = set()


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

    def warm_up(self) -> None:
        """Load the tower now, so that the first picture does not wait for it."""
        self._requests.warm_up()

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
    """This process's tower, computed in the fastest way that is faithful on this CPU."""
    with _loading:
        return _checked_encoder(encoder)


def load_meanwhile(encoder: Encoder) -> bool:
    """Begin to load a tower that will soon be needed, and say whether this call began it.

    One that must first be fetched or compiled is left for the picture that needs it.
    """
    if encoder in _asked_for or not any(is_compiled(encoder, floats) for _, floats in _ways()):
        return False
    _asked_for.add(encoder)
    threading.Thread(target=_load_quietly, args=[encoder]).start()
    return True


def _load_quietly(encoder: Encoder) -> None:
    # The picture that needs the tower meets the error again, and reports it.
    with suppress(EncoderError, OSError, MemoryError):
        image_encoder(encoder).warm_up()


def _ways() -> Sequence[tuple[Product, str]]:
    """Of computing the tower in int8 on this CPU, fastest first."""
    return [(matrix_product, "bf16")] * has_bfloat16() + [(convolved_product, "f32")]


def release() -> None:
    """Give back the towers' memory. They are loaded again if they are needed."""
    with _loading:
        _checked_encoder.cache_clear()


def in_floats(description: Description, weights: Arrays) -> ImageEncoder:
    """The tower with every sum in fp32, whether its weights are the published ones or int8."""
    graph = vision_graph(weights, description)
    return ImageEncoder(description, partial(compile_graph, graph, "f32"))


@cache
def _checked_encoder(encoder: Encoder) -> ImageEncoder:
    description = encoder.description
    path = cached_arrays(encoder, "vision.safetensors", partial(_int8_weights, encoder))
    discard_download(encoder, IMAGE_TOWER)

    def graph(product: Product) -> Any:
        return vision_graph(read_arrays(path), description, product)

    def stored(product: Product, floats: str) -> ImageEncoder:
        compile_for = partial(compile_once, encoder, partial(graph, product), floats)
        return ImageEncoder(description, compile_for)

    for product, floats in _ways():
        if is_compiled(encoder, floats):  # Only a way that has passed the check below is stored.
            return stored(product, floats)
    for product, floats in _ways():
        cosine = _reference_cosine(description, graph(product), floats, path)
        if cosine >= MIN_REFERENCE_COSINE:
            return stored(product, floats)
    _log.warning("This CPU computes int8 inexactly (cosine %.4f); using slower fp32.", cosine)
    return in_floats(description, read_arrays(path))


def _reference_cosine(description: Description, graph: Any, floats: str, weights: Path) -> float:
    trial = ImageEncoder(description, partial(compile_graph, graph, floats))
    return float(_reference_embedding(trial) @ read_arrays(weights, "reference_")["embedding"])


def _reference_embedding(encoder: ImageEncoder) -> Vector:
    """Of coloured detail at several scales, which is the same on every machine."""
    rows, columns, channels = np.ogrid[:224, :224, 1:4]
    waves = sum(
        np.sin(rows * channels / period + 3 * np.cos(columns / (period + channels)))
        for period in (3, 11, 37)
    )
    return encoder.encode(np.asarray(127.5 + 42 * waves).astype(np.uint8)).embedding


def published_weights(encoder: Encoder) -> Arrays:
    """With the patch convolution as a matrix, and the pooling head's packed matrices split."""
    weights = published_arrays(encoder, IMAGE_TOWER)
    name = "embeddings.patch_embedding.weight"
    filters = weights[name].transpose(0, 2, 3, 1)
    weights[name] = np.ascontiguousarray(filters.reshape(len(filters), -1))
    for kind in ("weight", "bias"):
        packed = weights.pop(f"head.attention.in_proj_{kind}")
        for part, array in zip("qkv", np.split(packed, 3), strict=True):
            weights[f"head.attention.{part}_proj.{kind}"] = array
    return weights


def _int8_weights(encoder: Encoder) -> Arrays:
    weights = published_weights(encoder)
    quantise_weights(weights)
    reference = _reference_embedding(in_floats(encoder.description, weights))
    return {**weights, "reference_embedding": reference}
