"""JPEG and MPO, through libjpeg-turbo at a reduced DCT scale."""

import struct

import imagecodecs
import simplejpeg

from brushprint.images.colour import CHANNELS, Colour, Samples, Space, adobe_rgb, full_range
from brushprint.images.content import Content
from brushprint.images.decoders import Decoder, Header, halvings_within
from brushprint.images.decoders.exif import Exif
from brushprint.images.decoders.jpeg_stream import (
    BASELINE,
    EXIF,
    ICC,
    JpegStream,
    is_only_padding,
    require_intact,
)
from brushprint.images.raster import Raster
from brushprint.images.region import Region

_DCT_FRAMES = {0xC0, 0xC1, 0xC2, 0xC9, 0xCA}
_SPACES: dict[int, Space] = {1: "gray", 3: "rgb", 4: "cmyk"}


class JpegDecoder(Decoder):
    headroom = 1  # A finer scale would slow every picture, framed or not.

    def __init__(self, content: Content, _format: str) -> None:
        self._size = content.size
        self._stream = stream = JpegStream(content)
        depth, height, width, channels = struct.unpack_from(">BHHB", stream.frame)
        # simplejpeg scales and is strict, but knows only 8 bits and the usual subsamplings.
        luma, *chroma = stream.frame[7::3]
        self._usual = (
            depth == 8
            and stream.kind in _DCT_FRAMES
            and luma in (0x11, 0x21, 0x22, 0x12, 0x41)
            and chroma in ([], [0x11, 0x11], [0x11, 0x11, luma])
        )
        exif = Exif(next(iter(stream.bodies(EXIF, b"Exif\0\0")), b""))
        icc = b"".join(part[2:] for part in sorted(stream.bodies(ICC, b"ICC_PROFILE\0")))
        colour = Colour.tagged(_SPACES[channels], icc)
        if colour == Colour("rgb") and exif.says_adobe_rgb:
            colour = adobe_rgb()
        name = "MPO" if stream.bodies(ICC, b"MPF\0") else "JPEG"
        self.header = Header(name, width, height, depth, colour, exif.orientation)

    def step_within(self, most: float) -> int:
        return halvings_within(most, 3 if self._usual else 0)

    def read(self, box: Region, step: int) -> Raster:
        encoded = self._stream.tidied()
        samples = self._decode_usual(encoded, step) if self._usual else self._decode_rare(encoded)
        colour = self.header.colour
        # Adobe's CMYK files, the only ones in use, store the inverse of the ink.
        return Raster(colour.to_srgb(~samples if colour.space == "cmyk" else samples), step=step)

    def held_bytes(self, step: int) -> int:
        samples = self.header.width * self.header.height * CHANNELS[self.header.colour.space]
        coefficients = 0 if self._stream.kind == BASELINE else 2 * samples
        plain = self._usual and self.header.colour.space == "rgb"
        return 3 * self._size + coefficients + (2 if plain else 10) * samples // step**2

    def _decode_usual(self, encoded: bytes, step: int, strict: bool = True) -> Samples:
        header = self.header
        height, width = -(-header.height // step), -(-header.width // step)
        try:
            samples: Samples = simplejpeg.decode_jpeg(
                encoded, header.colour.space, min_height=height, min_width=width, strict=strict
            )
        except ValueError as warning:
            if not (strict and is_only_padding(str(warning), encoded)):
                raise
            return self._decode_usual(encoded, step, strict=False)
        return samples

    def _decode_rare(self, encoded: bytes) -> Samples:
        require_intact(encoded)
        header, values = self.header, imagecodecs.jpeg8_decode(encoded)
        return full_range(values.reshape(header.height, header.width, -1), header.depth)
