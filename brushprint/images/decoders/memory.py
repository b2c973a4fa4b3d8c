"""Pictures that are decoded already: Pillow images and arrays."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from brushprint.errors import UnsupportedPictureError
from brushprint.images.bands import band_height, raster_from_bands
from brushprint.images.colour import CHANNELS, Colour, Samples, Space, full_range
from brushprint.images.decoders import Decoder, Header
from brushprint.images.orientation import Orientation
from brushprint.images.raster import Raster
from brushprint.images.region import Region

_FORMAT = "pixels"


@dataclass(frozen=True)
class PixelDigest:
    """With no file to hash, the samples stand for it."""

    source: Image.Image | NDArray[Any]

    def sha256(self) -> str:
        return hashlib.sha256(np.ascontiguousarray(self.source).data).hexdigest()


@dataclass
class _MemoryDecoder(Decoder):
    header: Header
    source: Image.Image | NDArray[Any]

    def read(self, box: Region, step: int) -> Raster:
        colour = self.header.colour
        if isinstance(self.source, Image.Image):
            return raster_from_bands(image_bands(self.source), colour, box, step)
        return raster_from_bands(array_bands(self.source, colour), colour, box, step)

    def held_bytes(self, step: int) -> int:
        return 0


def decoder_for_pixels(source: Image.Image | NDArray[Any]) -> Decoder:
    if isinstance(source, np.ndarray):
        return _MemoryDecoder(_array_header(source), source)
    source.load()
    if source.mode in ("I", "F"):
        # Neither mode has a range of its own, so the rules for arrays apply.
        return decoder_for_pixels(np.asarray(source))
    colour = Colour.tagged(space_of(source), source.info.get("icc_profile"))
    orientation = Orientation.from_exif(source.getexif().get(ExifTags.Base.Orientation))
    depth = 16 if source.mode.startswith("I;16") else 8
    return _MemoryDecoder(Header(_FORMAT, *source.size, depth, colour, orientation), source)


def space_of(image: Image.Image) -> Space:
    if image.mode == "CMYK":
        return "cmyk"
    if image.mode == "LAB":
        return "lab"
    return "gray" if Image.getmodebase(image.mode) == "L" else "rgb"


def image_bands(image: Image.Image) -> Iterator[Samples]:
    channels, rows = CHANNELS[space_of(image)], band_height(image.width)
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        if band.mode in ("P", "PA", "YCbCr", "HSV"):
            band = band.convert("RGBA")
        values = np.atleast_3d(np.asarray(band))[..., :channels]
        if band.mode == "LAB":
            values = values ^ np.array([0, 128, 128], np.uint8)
        yield full_range(values, 1 if band.mode == "1" else 8 * values.itemsize)


def array_bands(array: NDArray[Any], colour: Colour) -> Iterator[Samples]:
    values = np.atleast_3d(array)[..., : CHANNELS[colour.space]]
    rows = band_height(values.shape[1])
    for top in range(0, len(values), rows):
        yield full_range(values[top : top + rows], 8 * values.itemsize)


def _array_header(array: NDArray[Any]) -> Header:
    if not array.size or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= 4)):
        raise UnsupportedPictureError(
            f"An array of shape {array.shape} is no picture. "
            "Give (height, width), or (height, width, channels) with 1 to 4 channels."
        )
    fractions = array.dtype.kind == "f" and array.min() >= -0.5 and array.max() <= 1.5
    if not (fractions or (array.dtype.kind == "u" and array.itemsize <= 2)):
        raise UnsupportedPictureError(
            f"The range of these {array.dtype} values is not known. "
            "Give uint8, uint16, or floating-point values from 0 to 1."
        )
    height, width, channels = np.atleast_3d(array).shape
    colour = Colour("rgb" if channels >= 3 else "gray")
    return Header(_FORMAT, width, height, 8 * array.itemsize, colour)
