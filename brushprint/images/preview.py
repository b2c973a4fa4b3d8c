"""Small copies for people to look at."""

import base64

import simplejpeg

from brushprint.arrays import Pixels
from brushprint.images.picture import Picture
from brushprint.images.pixels import resize
from brushprint.images.region import Region


def preview(picture: Picture, long_side: int, region: Region | None = None) -> Pixels:
    """The region, reduced to fit within `long_side` and never enlarged."""
    pixels = picture.glance(_fitting_side(picture, long_side, region), region)
    height, width = pixels.shape[:2]
    if max(height, width) <= long_side:
        return pixels
    # Even at one pixel across, a sliver is too long.
    return resize(pixels, min(width, long_side), min(height, long_side))


def preview_bytes(picture: Picture, long_side: int, region: Region | None = None) -> int:
    """A generous estimate, from the header alone, of the memory that `preview` takes."""
    return picture.decoding_bytes(_fitting_side(picture, long_side, region), region)


def _fitting_side(picture: Picture, long_side: int, region: Region | None) -> int:
    region = region or picture.whole
    region.require_within(picture.whole)
    return min(max(1, region.short_side * long_side // region.long_side), region.short_side)


def preview_jpeg(picture: Picture, long_side: int, region: Region | None = None) -> bytes:
    return to_jpeg(preview(picture, long_side, region))


def thumbnail_jpeg(pixels: Pixels, long_side: int) -> bytes:
    """From pixels already at hand, so that a large master is not decoded again."""
    height, width = pixels.shape[:2]
    scale = long_side / max(height, width)
    return to_jpeg(resize(pixels, max(1, round(width * scale)), max(1, round(height * scale))))


def to_jpeg(pixels: Pixels, quality: int = 85) -> bytes:
    encoded: bytes = simplejpeg.encode_jpeg(pixels.copy(), quality, colorsubsampling="420")
    return encoded


def jpeg_uri(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
