"""An opened picture: its header is read at once, its pixels when they are asked for."""

import os
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brushprint.arrays import Pixels
from brushprint.images.content import Content
from brushprint.images.decoders import Decoder
from brushprint.images.decoders.memory import PixelDigest, decoder_for_pixels
from brushprint.images.failures import naming_damage, naming_lack_of_memory, suspecting_memory
from brushprint.images.formats import decoder_for
from brushprint.images.limits import limits
from brushprint.images.raster import Raster
from brushprint.images.region import Region

type Source = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | NDArray[Any]

READING_REVISION = 2
"""Rises whenever a file may decode to other pixels, or to another painted area, than before.

Whatever stores results by a file's digest stores this beside them. Release 0.1.0 read as 1.
"""

_OVERSAMPLING = 1.5
"""Decoded pixels for each pixel asked for, at least. With fewer, a reduced decode aliases."""
_WORKING_BYTES = 96 * 1024**2
"""For the bands in flight and their colour conversion, at most."""


@dataclass(frozen=True)
class ImageInfo:
    sha256: str
    width: int
    height: int
    format: str
    depth: int
    profile: str | None


class Picture:
    """Not for sharing between threads."""

    def __init__(self, decoder: Decoder, content: Content | PixelDigest) -> None:
        self._decoder = decoder
        self._content = content
        self._header = header = decoder.header
        self._info: ImageInfo | None = None
        self._decoded: dict[tuple[Region, int], Raster] = {}
        self._latest: dict[tuple[int | None, Region], Pixels] = {}
        self.whole = Region(0, 0, *header.orientation.size(header.width, header.height))

    @property
    def info(self) -> ImageInfo:
        """What was read. This waits for the file's digest; `whole` has the size at once."""
        if self._info is None:
            header, profile = self._header, self._header.colour.profile
            self._info = ImageInfo(
                self._content.sha256(),
                self.whole.width,
                self.whole.height,
                header.format,
                header.depth,
                profile.name if profile else None,
            )
        return self._info

    def pixels(self, short_side: int | None = None, region: Region | None = None) -> Pixels:
        """The region in sRGB, resampled to exactly `short_side`, or else as it is. Read-only."""
        box = self._stored(region)
        if (short_side, box) not in self._latest:
            if short_side is not None:
                limits().check_shape(region or self.whole)
            raster = self._raster(*self._plan(box, short_side))
            self._latest = {(short_side, box): self._upright(raster, box, short_side)}
        return self._latest[short_side, box]

    def glance(self, short_side: int, region: Region | None = None) -> Pixels:
        """Like `pixels`, but from what was last decoded if that will do. For eyes, not models."""
        box = self._stored(region)
        if short_side > box.short_side:  # Only enlarging can make a sliver huge.
            return self.pixels(short_side, region)
        for (decoded, step), raster in self._decoded.items():
            if decoded.contains(box) and step * short_side <= box.short_side:
                return self._upright(raster, box, short_side)
        return self._upright(self._raster(*self._plan(box, short_side)), box, short_side)

    def decoding_bytes(self, short_side: int | None = None, region: Region | None = None) -> int:
        """A generous estimate, from the header alone, of the memory that `pixels` takes."""
        box, step = self._plan(self._stored(region), short_side)
        decoded = box.width * box.height // step**2
        length = min(box.long_side / box.short_side, limits().max_aspect_ratio)
        result = decoded if short_side is None else int(short_side**2 * length)
        working = min(_WORKING_BYTES, 24 * self.whole.width * self.whole.height)
        return self._decoder.held_bytes(step) + 3 * (decoded + result) + working

    def copy_of_source(self) -> bytes | Image.Image | NDArray[Any]:
        """What `open_picture` makes the same picture from, in another process."""
        content = self._content
        return content.read(0, content.size) if isinstance(content, Content) else content.source

    def _stored(self, region: Region | None) -> Region:
        region, header = region or self.whole, self._header
        region.require_within(self.whole)
        return header.orientation.stored_region(region, header.width, header.height)

    def _upright(self, raster: Raster, box: Region, short_side: int | None) -> Pixels:
        scale = 1 if short_side is None else short_side / box.short_side
        with naming_lack_of_memory():
            stored = raster.resampled(box, round(box.width * scale), round(box.height * scale))
            pixels = self._header.orientation.upright(stored)
        pixels.flags.writeable = False
        return pixels

    def _plan(self, box: Region, short_side: int | None) -> tuple[Region, int]:
        """What to decode, and how far reduced.

        That is the whole picture whenever its raster is fine enough for the box, so one decode
        serves for finding the painted area and for reading it. The plan never depends on what
        was decoded before, so neither does any result.
        """
        if short_side is None:
            return box, 1
        whole = Region(0, 0, self._header.width, self._header.height)
        needed = short_side * _OVERSAMPLING
        step = self._decoder.step_within(whole.short_side / needed / self._decoder.headroom)
        if step <= max(1, box.short_side / needed):
            return whole, step
        return box, self._decoder.step_within(box.short_side / needed)

    def _raster(self, box: Region, step: int) -> Raster:
        if (box, step) not in self._decoded:
            self._decoded.clear()
            if isinstance(self._content, Content):
                self._content.hash_in_background()
            with naming_damage(), suspecting_memory(self._decoder.held_bytes(step)):
                self._decoded[box, step] = self._decoder.read(box, step)
        return self._decoded[box, step]


def open_picture(source: Source) -> Picture:
    """Read the header and check the limits. A large file must stay open while it is in use."""
    content: Content | PixelDigest
    if isinstance(source, Image.Image | np.ndarray):
        with naming_damage():
            decoder, content = decoder_for_pixels(source), PixelDigest(source)
    else:
        with naming_lack_of_memory():
            content = Content(source)
        with naming_damage():
            decoder = decoder_for(content)
    return Picture(decoder, content)
