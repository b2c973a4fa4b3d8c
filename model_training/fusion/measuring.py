"""The channels of each picture and of its degraded copies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image

from brushprint.arrays import Pixels, Vector
from brushprint.features import fusion_channels
from brushprint.features.view import View, view_of
from brushprint.images import open_picture
from model_training.feature_cache import extract_all

Copier: TypeAlias = Callable[[Pixels, np.random.Generator], Image.Image]
Channels: TypeAlias = dict[str, Vector]


@dataclass(frozen=True)
class Measured:
    digest: str
    width: int
    height: int
    file_bytes: int
    channels: Channels


def measure_files(paths: Sequence[Path], copier: Copier | None = None) -> list[Measured]:
    """Measure each file as the service would, or else the copy that `copier` makes of it."""
    name = copier.__name__ if copier else "as given"
    settings = {"fusion": name, **fusion_channels.EXTRACTION}
    title = f"Measuring ({name.replace('_', ' ')})"
    return extract_all(paths, partial(_measure_file, copier), settings, title)[1]


def measure_image(image: Image.Image) -> Channels:
    picture = open_picture(image)
    return _channels(View(picture, picture.whole))


def _measure_file(copier: Copier | None, path: Path) -> Measured:
    view = view_of(path)
    fusion_channels.require_size(View(view.picture, view.picture.whole))
    info = view.picture.info
    if copier is None:
        channels = _channels(view)
    else:
        # Seeded by the content, so that a copy is the same in every run and can be cached.
        random = np.random.default_rng([int(info.sha256, 16), *copier.__name__.encode()])
        channels = measure_image(copier(view.pixels, random))
    return Measured(info.sha256, info.width, info.height, path.stat().st_size, channels)


def _channels(view: View) -> Channels:
    return {name: fusion_channels.measure(view, name) for name in fusion_channels.DESCRIPTIONS}
