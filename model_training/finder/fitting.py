"""Fitting the finder's network by gradient descent (AdamW), in NumPy."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from tqdm import trange

from brushprint.arrays import Indices, Matrix, Vector
from brushprint.features.finder.network import (
    BLOCKS,
    OPPOSITE_CONTEXTS,
    SPLIT,
    Weights,
    hidden_states,
    outputs,
    probability,
    with_context,
)

_WIDTH, _BATCH = 64, 16
_RATE, _DECAY, _DROPOUT = 3e-3, 0.1, 0.15
SCENE_WEIGHT = 0.1
"""Of the one answer about the whole picture, against the mean over a map's cells."""


@dataclass(frozen=True)
class Lessons:
    """Features and right answers, with one picture along the first axis of each."""

    features: Matrix
    paint: Matrix
    glare: Matrix
    scene: Vector

    def of(self, rows: Indices) -> Lessons:
        features = self.features[rows].astype(np.float32, copy=False)
        return Lessons(features, self.paint[rows], self.glare[rows], self.scene[rows])


def fitted(lessons: Lessons, epochs: int, random: Generator) -> Weights:
    count, *_, length = lessons.features.shape
    weights = initial_weights(length, random)
    means, squares = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in "ab")
    order = np.concatenate([random.permutation(count) for _ in range(epochs)])
    steps = len(order) // _BATCH
    for step in trange(steps, desc="Fitting", delay=2, mininterval=5):
        batch = lessons.of(order[step * _BATCH :][:_BATCH])
        kept = random.random((_BATCH, 1, 1, length)) > _DROPOUT
        batch.features[:] *= kept / np.float32(1 - _DROPOUT)
        rate = _RATE * min((step + 1) / 100, 1 - step / steps)
        for name, gradient in gradients(weights, batch).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient**2 - squares[name])
            descent = means[name] / (np.sqrt(squares[name]) + 1e-8)
            weights[name] -= rate * (descent + _DECAY * weights[name])
    return weights


def initial_weights(length: int, random: Generator) -> Weights:
    shapes = {"input": (length, _WIDTH), "cells": (_WIDTH, 2 * SPLIT**2), "scene": (_WIDTH, 1)}
    shapes |= {f"block{n}": (len(OPPOSITE_CONTEXTS) * _WIDTH, _WIDTH) for n in range(BLOCKS)}
    weights: Weights = {}
    for name, (rows, columns) in shapes.items():
        weights[name] = random.normal(0, 0.5 / rows**0.5, (rows, columns)).astype(np.float32)
        weights[f"{name}.bias"] = np.zeros(columns, np.float32)
    return weights


def gradients(weights: Weights, batch: Lessons) -> Weights:
    """Of the cross-entropies, summed over the pictures. An unknown cell counts for nothing."""
    result: Weights = {}

    def record(name: str, inputs: Matrix, error: Matrix) -> None:
        rows = error.reshape(-1, error.shape[-1])
        result[name] = inputs.reshape(len(rows), -1).T @ rows
        result[f"{name}.bias"] = rows.sum(axis=0)

    states = hidden_states(weights, batch.features)
    paint, glare, scene = map(probability, outputs(weights, states[-1]))
    maps = np.nan_to_num([paint - batch.paint, glare - batch.glare]) / paint[0].size
    grid = batch.features.shape[1]
    cells = maps.reshape(2, -1, grid, SPLIT, grid, SPLIT).transpose(1, 2, 4, 0, 3, 5)
    cells = cells.reshape(-1, grid, grid, 2 * SPLIT**2)
    whole = SCENE_WEIGHT * (scene - batch.scene)[:, None]
    record("cells", states[-1], cells)
    record("scene", states[-1].mean(axis=(1, 2)), whole)
    error = cells @ weights["cells"].T + (whole @ weights["scene"].T)[:, None, None] / grid**2
    for block in reversed(range(BLOCKS)):
        error *= states[block + 1] > 0
        record(f"block{block}", with_context(states[block]), error)
        parts = weights[f"block{block}"].reshape(-1, _WIDTH, _WIDTH)[list(OPPOSITE_CONTEXTS)]
        backwards = parts.transpose(0, 2, 1).reshape(-1, _WIDTH)
        error += np.tensordot(with_context(error), backwards, 1)
    record("input", batch.features, error * (states[0] > 0))
    return result
