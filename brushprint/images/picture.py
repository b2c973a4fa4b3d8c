"""An opened picture: its header is read at once, its pixels when they are asked for."""

import hashlib
import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brushprint.arrays import Pixels
from brushprint.images.region import Region

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | NDArray[Any]


@dataclass(frozen=True)
class ImageInfo:
    sha256: str
    width: int
    height: int
    format: str
    depth: int
    profile: str | None


class Picture:
    def __init__(self, image: Image.Image, info: ImageInfo) -> None:
        self._image = image
        self.info = info

    @property
    def whole(self) -> Region:
        return Region(0, 0, self.info.width, self.info.height)

    def pixels(self, short_side: int | None = None, region: Region | None = None) -> Pixels:
        """The region in sRGB, reduced or enlarged to exactly `short_side`, or else as it is."""
        box = region or self.whole
        image = self._image.convert("RGB").crop(
            (box.x, box.y, box.x + box.width, box.y + box.height)
        )
        if short_side is not None:
            factor = short_side / min(image.size)
            size = (round(image.width * factor), round(image.height * factor))
            image = image.resize(size, Image.Resampling.LANCZOS)
        return np.asarray(image)


def open_picture(source: Source) -> Picture:
    if isinstance(source, np.ndarray):
        source = Image.fromarray(source)
    if isinstance(source, Image.Image):
        image, content = source, source.tobytes()
    else:
        if isinstance(source, str | os.PathLike):
            source = Path(source).read_bytes()
        content = source if isinstance(source, bytes) else source.read()
        image = Image.open(io.BytesIO(content))
    digest = hashlib.sha256(content).hexdigest()
    return Picture(image, ImageInfo(digest, *image.size, image.format or "pixels", 8, None))
