"""A small network over the encoder's patches, which tells paint from frame and wall.

Each patch is reduced to a few numbers. Every block then mixes them with those of the patch's
neighbours, its row, its column and the whole picture, which is what a rectangle is made of.
"""

from dataclasses import dataclass
from functools import cache
from math import isqrt
from pathlib import Path

import numpy as np
import safetensors

from brushprint.arrays import Matrix, unit_rows
from brushprint.errors import ModelError
from brushprint.features.encoder.descriptions import SIGLIP2_BASE, SIGLIP2_LARGE, Encoder
from brushprint.features.encoder.vision import Encoding

type Weights = dict[str, Matrix]

WEIGHTS_FILES = {
    SIGLIP2_BASE: Path(__file__).with_name("network.safetensors"),
    SIGLIP2_LARGE: Path(__file__).with_name("network-large.safetensors"),
}
ENCODER = SIGLIP2_BASE
"""The one whose maps place corners and refuse pictures. Another's can only find a picture bare."""
SPLIT, BLOCKS = 4, 3
CELLS = ENCODER.description.grid * SPLIT
"""Cells along each side of its maps."""
OPPOSITE_CONTEXTS = (0, 2, 1, 4, 3, 5, 6, 7)
"""For each part of `with_context`, the part that carries values the other way."""


@dataclass(frozen=True)
class Maps:
    """Probabilities. Each map covers the picture, with SPLIT×SPLIT cells to a patch."""

    paint: Matrix
    glare: Matrix
    scene: float
    """That this is a work among its surroundings, not a bare work or an ordinary photograph."""


def maps_of(encoding: Encoding, encoder: Encoder = ENCODER) -> Maps:
    weights = trained_weights(encoder)
    paint, glare, scene = outputs(
        weights, hidden_states(weights, patch_features(encoding)[None])[-1]
    )
    return Maps(probability(paint[0]), probability(glare[0]), float(probability(scene)[0]))


def patch_features(encoding: Encoding) -> Matrix:
    """Shape (grid, grid, n): each layer's token at unit length, since a few are far longer."""
    patches = np.hstack([unit_rows(tokens) for tokens in encoding.tokens.values()])
    return patches.reshape(isqrt(len(patches)), -1, patches.shape[1])


def hidden_states(weights: Weights, features: Matrix) -> list[Matrix]:
    """Before the first block and after each; shape (pictures, grid, grid, width)."""
    states = [np.maximum(_linear(weights, "input", features), 0)]
    for block in range(BLOCKS):
        mixed = _linear(weights, f"block{block}", with_context(states[-1]))
        states.append(np.maximum(states[-1] + mixed, 0))
    return states


def outputs(weights: Weights, state: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """The log-odds of each field of `Maps`, for each picture."""
    grid = state.shape[1]
    cells = _linear(weights, "cells", state).reshape(-1, grid, grid, 2, SPLIT, SPLIT)
    paint, glare = cells.transpose(3, 0, 1, 4, 2, 5).reshape(2, -1, grid * SPLIT, grid * SPLIT)
    return paint, glare, _linear(weights, "scene", state.mean(axis=(1, 2)))[:, 0]


def with_context(state: Matrix) -> Matrix:
    """Each patch, then its four neighbours, then the means of its column, row and picture."""
    padded = np.pad(state, ((0, 0), (1, 1), (1, 1), (0, 0)))
    near = [padded[:, :-2, 1:-1], padded[:, 2:, 1:-1], padded[:, 1:-1, :-2], padded[:, 1:-1, 2:]]
    far = [state.mean(axis=axis, keepdims=True) for axis in (1, 2, (1, 2))]
    return np.concatenate(np.broadcast_arrays(state, *near, *far), axis=3)


def probability(log_odds: Matrix) -> Matrix:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def _linear(weights: Weights, name: str, inputs: Matrix) -> Matrix:
    product = inputs.reshape(-1, inputs.shape[-1]) @ weights[name] + weights[f"{name}.bias"]
    return np.asarray(product).reshape(*inputs.shape[:-1], -1)


@cache
def trained_weights(encoder: Encoder) -> Weights:
    with safetensors.safe_open(path := WEIGHTS_FILES[encoder], "numpy") as file:
        if Encoder(**file.metadata()) != encoder:
            raise ModelError(f"{path} was made with another encoder. Reinstall Brushprint.")
        return {name: file.get_tensor(name).astype(np.float32) for name in file.offset_keys()}
