"""The channels of each picture and of its degraded copies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from brushprint.arrays import Pixels, Vector
from brushprint.features.extraction import Extraction
from brushprint.features.fusion_channels import EMBEDDING, REVISIONS, SMALLEST_SIDE
from brushprint.features.local_detail import codes
from brushprint.features.local_detail.matching import describe
from brushprint.features.view import View, view_of
from brushprint.images import grey, open_picture, resize
from brushprint.models.authentication.recognition import Fingerprint
from model_training.feature_cache import Arrays, extract_all
from model_training.fusion.copies import OTHER_COPIES, Copier, detail_copy, recompressed
from model_training.fusion.repaintings import REPAINTERS
from model_training.fusion.table import AS_GIVEN, Channels

_LAYOUT_SIDE = 96
_WEB_QUALITY = 82


@dataclass(frozen=True)
class Copies:
    """Which copies to make of each picture."""

    always: tuple[Copier, ...] = ()
    among: tuple[Copier, ...] = ()
    drawn: int = 0
    """How many of `among` each picture gets."""

    def of(self, digest: str) -> list[Copier]:
        order = np.random.default_rng(int(digest, 16)).permutation(len(self.among))
        return [*self.always, *(self.among[place] for place in order[: self.drawn])]

    def names(self, digest: str) -> list[str]:
        return [copier.__name__ for copier in self.of(digest)]

    @property
    def key(self) -> list[object]:
        return [[it.__name__ for it in self.always], [it.__name__ for it in self.among], self.drawn]


@dataclass(frozen=True)
class Measured:
    digest: str
    sizes: Vector
    """The width and height in pixels, and the file's bytes."""
    layout: Pixels
    """A small grey square, for finding duplicates."""
    fingerprint: Fingerprint
    channels: dict[str, Channels]
    """Under `AS_GIVEN`, then the name of each copy."""


def measure_files(paths: Sequence[Path], extraction: Extraction, copies: Copies) -> list[Measured]:
    """Measure each file as the service would, and its copies."""
    settings = ["fusion", extraction, copies.key, codes.REVISION]
    work = partial(_measure_file, extraction, copies)
    measured = []
    for digest, arrays in zip(*extract_all(paths, work, settings, "Measuring"), strict=True):
        channels = _by_copy(arrays, [AS_GIVEN, *copies.names(digest)], extraction)
        fingerprint = Fingerprint(channels[AS_GIVEN][EMBEDDING], codes.unpack(arrays, 0))
        measured.append(Measured(digest, arrays["sizes"], arrays["layout"], fingerprint, channels))
    return measured


def measure_channels(
    paths: Sequence[Path], extraction: Extraction, copies: Copies
) -> list[tuple[str, dict[str, Channels]]]:
    """Each file's digest, and the channels of its copies alone, or its own if none is asked for."""
    settings = ["fusion channels", extraction, copies.key]
    work = partial(_measure_channels, extraction, copies)
    return [
        (digest, _by_copy(arrays, copies.names(digest) or [AS_GIVEN], extraction))
        for digest, arrays in zip(*extract_all(paths, work, settings, "Measuring"), strict=True)
    ]


def measure_image(image: Image.Image, extraction: Extraction) -> Channels:
    picture = open_picture(image)
    return _channels(View(picture, picture.whole), extraction)


def _by_copy(arrays: Arrays, copies: Sequence[str], extraction: Extraction) -> dict[str, Channels]:
    return {
        copy: {name: arrays[f"{copy}/{name}"] for name in REVISIONS[extraction.channels]}
        for copy in copies
    }


def _flattened(channels: dict[str, Channels]) -> Arrays:
    return {f"{copy}/{name}": it for copy, each in channels.items() for name, it in each.items()}


def _measure_file(extraction: Extraction, copies: Copies, path: Path) -> Arrays:
    view = view_of(path)
    View(view.picture, view.picture.whole).require_judgeable(SMALLEST_SIDE)
    info, pixels = view.picture.info, view.pixels_for(extraction)
    return {
        **_flattened({AS_GIVEN: _channels(view, extraction)}),
        **_flattened(_channels_of_copies(view, extraction, copies)),
        **codes.pack([describe(pixels)]),
        "sizes": np.array([info.width, info.height, path.stat().st_size]),
        "layout": resize(grey(pixels), _LAYOUT_SIDE, _LAYOUT_SIDE),
    }


def _measure_channels(extraction: Extraction, copies: Copies, path: Path) -> Arrays:
    view = view_of(path)
    of_copies = _channels_of_copies(view, extraction, copies)
    return _flattened(of_copies or {AS_GIVEN: _channels(view, extraction)})


def _channels_of_copies(view: View, extraction: Extraction, copies: Copies) -> dict[str, Channels]:
    digest, pixels = view.picture.info.sha256, view.pixels_for(extraction)
    channels = {}
    for copier in copies.of(digest):
        # Seeded by the content, so that a copy is the same in every run and can be cached.
        random = np.random.default_rng([int(digest, 16), *copier.__name__.encode()])
        copy = copier(pixels, random)
        if copier in REPAINTERS:
            copy = _reproduced(copy, random)
        channels[copier.__name__] = measure_image(copy, extraction)
    return channels


def _reproduced(repainting: Image.Image, random: np.random.Generator) -> Image.Image:
    """Degraded as often as the works are, or a poor file would speak for the artist."""
    image, draw = recompressed(repainting, _WEB_QUALITY), random.random()
    if draw < 0.4:
        return image
    copier = detail_copy if draw < 0.65 else OTHER_COPIES[random.integers(len(OTHER_COPIES))]
    return copier(np.asarray(image), random)


def _channels(view: View, extraction: Extraction) -> Channels:
    channels = REVISIONS[extraction.channels]
    return {name: channel.measure(view, extraction) for name, channel in channels.items()}
