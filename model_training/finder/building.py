"""From examples to the file of weights."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import safetensors.numpy

from brushprint.arrays import Matrix, Vector
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.encoder.vision import image_encoder
from brushprint.features.finder.network import SPLIT, patch_features
from brushprint.files import write_atomically
from brushprint.parallel import map_in_order
from model_training.finder.drawing import resized
from model_training.finder.examples import Example
from model_training.finder.fitting import Lessons, fitted

_AXES, _EPOCHS = 768, 16
_SAMPLED_PATCHES = 40_000


def build_network(makers: Sequence[Callable[[], Example]], encoder: Encoder, out: Path) -> None:
    random = np.random.default_rng(0)
    measured = map_in_order(partial(_measured, encoder), makers, "Encoding")
    features, *answers = zip(*measured, strict=True)
    mean, axes = _principal_axes(features, random)
    reduced = np.array([np.tensordot(each - mean, axes, 1) for each in features])
    lessons = Lessons(reduced, *(np.array(each, np.float32) for each in answers))
    weights = fitted(lessons, _EPOCHS, random)
    # The reduction is linear, so it becomes part of the first layer.
    weights["input"] = (axes @ weights["input"]).astype(np.float16)
    weights["input.bias"] -= mean @ weights["input"]
    write_atomically(out, safetensors.numpy.save(weights, asdict(encoder)))


def _measured(encoder: Encoder, make: Callable[[], Example]) -> tuple[Matrix, Matrix, Matrix, bool]:
    example = make()
    features = patch_features(image_encoder(encoder).encode(example.pixels)).astype(np.float16)
    cells = len(features) * SPLIT
    paint, glare = (resized(it, cells, cells).clip(0, 1) for it in (example.paint, example.glare))
    return features, paint, glare, example.is_scene


def _principal_axes(
    features: Sequence[Matrix], random: np.random.Generator
) -> tuple[Vector, Matrix]:
    """The patches' mean, and axes that even out most of their spread."""
    places = random.integers((len(features), *features[0].shape[:2]), size=(_SAMPLED_PATCHES, 3))
    sample = np.array([features[n][row, column] for n, row, column in places], np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    standard = (sample - mean) / spread
    variances, axes = np.linalg.eigh(standard.T @ standard / len(sample))
    scales = 0.5 * variances[-_AXES:] ** -0.25
    return mean, axes[:, -_AXES:] * scales / spread[:, None]
