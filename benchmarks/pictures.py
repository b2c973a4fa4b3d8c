"""Test pictures of any size, tiled from the photograph of a real painting."""

import io
from math import sqrt
from pathlib import Path

import numpy as np
from PIL import Image

from brushprint.arrays import Pixels

SHARED = Path(__file__).resolve().parents[2] / "shared"
_ORIGINAL = SHARED / "originals" / "van-gogh-ff85e486.jpg"


def painting(megapixels: float, mode: str = "RGB") -> Pixels:
    """A 4:3 picture, mirrored at the seams; 12 megapixels are 4000×3000. Mode "L" is grey."""
    height = round(1000 * sqrt(0.75 * megapixels))
    width = round(height * 4 / 3)
    tile = np.asarray(Image.open(_ORIGINAL).convert(mode))[:height, :width]
    growth = [(0, height - tile.shape[0]), (0, width - tile.shape[1]), (0, 0)]
    return np.pad(tile, growth[: tile.ndim], "symmetric")


def jpeg(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=90)
    return file.getvalue()
