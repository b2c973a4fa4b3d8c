"""JPEG and MPO, through libjpeg-turbo at a reduced DCT scale."""

import re
import struct
from collections.abc import Iterator

import imagecodecs
import simplejpeg

from brushprint.images.colour import CHANNELS, Colour, Samples, Space, adobe_rgb, full_range
from brushprint.images.content import Content
from brushprint.images.decoders import Decoder, Header, halvings_within
from brushprint.images.decoders.exif import Exif
from brushprint.images.raster import Raster
from brushprint.images.region import Region

_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
_BASELINE, _SCAN, _APP1, _APP2 = 0xC0, 0xDA, 0xE1, 0xE2
_DCT_FRAMES = {0xC0, 0xC1, 0xC2, 0xC9, 0xCA}
_SPACES: dict[int, Space] = {1: "gray", 3: "rgb", 4: "cmyk"}
_MAX_SEGMENTS = 20_000
_MARKER = re.compile(rb"\xff[\xc0-\xfe]")
_HARMLESS = re.compile(
    r"unknown JFIF revision|Invalid SOS parameters|Unknown Adobe color transform"
    r"|data: \d extraneous bytes|extraneous bytes before marker 0x(c.|d[abd]|e.|fe)"
)
"""Warnings about quirks of cameras and editors that leave every pixel right."""


class JpegDecoder(Decoder):
    headroom = 1  # Each halving less doubles the time.

    def __init__(self, content: Content) -> None:
        self._content = content
        segments = list(_segments(content))
        self._kind, frame = next((mark, body) for mark, body in segments if mark in _FRAMES)
        depth, height, width, channels = struct.unpack_from(">BHHB", frame)
        # The fast decoder knows 8 bits and the usual chroma subsamplings; the other, all.
        luma, *chroma = frame[7::3]
        self._usual = (
            depth == 8
            and self._kind in _DCT_FRAMES
            and luma in (0x11, 0x21, 0x22, 0x12, 0x41)
            and chroma in ([], [0x11, 0x11], [0x11, 0x11, luma])
        )

        def bodies(marker: int, name: bytes) -> list[bytes]:
            named = (body for mark, body in segments if mark == marker and body.startswith(name))
            return [body.removeprefix(name) for body in named]

        exif = Exif(next(iter(bodies(_APP1, b"Exif\0\0")), b""))
        icc = b"".join(part[2:] for part in sorted(bodies(_APP2, b"ICC_PROFILE\0")))
        colour = Colour.tagged(_SPACES[channels], icc)
        if colour == Colour("rgb") and exif.says_adobe_rgb:
            colour = adobe_rgb()
        name = "MPO" if bodies(_APP2, b"MPF\0") else "JPEG"
        self.header = Header(name, width, height, depth, colour, exif.orientation)

    def step_within(self, most: float) -> int:
        return halvings_within(most, 3 if self._usual else 0)

    def read(self, box: Region, step: int) -> Raster:
        encoded = self._content.read(0, self._content.size)
        samples = self._decode_usual(encoded, step) if self._usual else self._decode_rare(encoded)
        colour = self.header.colour
        # Adobe's CMYK files, the only ones in use, store the inverse of the ink.
        return Raster(colour.to_srgb(~samples if colour.space == "cmyk" else samples), step=step)

    def held_bytes(self, step: int) -> int:
        samples = self.header.width * self.header.height * CHANNELS[self.header.colour.space]
        coefficients = 0 if self._kind == _BASELINE else 2 * samples
        plain = self._usual and self.header.colour.space == "rgb"
        return self._content.size + coefficients + (2 if plain else 10) * samples // step**2

    def _decode_usual(self, encoded: bytes, step: int, strict: bool = True) -> Samples:
        header = self.header
        height, width = -(-header.height // step), -(-header.width // step)
        try:
            samples: Samples = simplejpeg.decode_jpeg(
                encoded, header.colour.space, min_height=height, min_width=width, strict=strict
            )
        except ValueError as warning:
            if not (strict and _HARMLESS.search(str(warning))):
                raise
            _require_end(encoded)
            return self._decode_usual(encoded, step, strict=False)
        return samples

    def _decode_rare(self, encoded: bytes) -> Samples:
        _require_end(encoded)
        header = self.header
        values = imagecodecs.jpeg8_decode(encoded).reshape(header.height, header.width, -1)
        return full_range(values, header.depth)


def open_decoder(content: Content, _format: str) -> Decoder:
    return JpegDecoder(content)


def _segments(content: Content) -> Iterator[tuple[int, bytes]]:
    """The frame and metadata markers before the first scan, each with its body."""
    position = 2
    for _ in range(_MAX_SEGMENTS):
        found = _MARKER.search(content.read(position, 1024))
        if not found:
            break
        position += found.end()
        marker, length = found[0][1], int.from_bytes(content.read(position, 2))
        if marker == _SCAN:
            return
        if marker in _FRAMES or marker in (_APP1, _APP2):
            yield marker, content.read(position + 2, length - 2)
        position += length
    raise ValueError("the header leads to no pixels")


def _require_end(encoded: bytes) -> None:
    """Unless it is strict, libjpeg fills what is missing of a file with grey."""
    position = 2
    while found := _MARKER.search(encoded, position):
        marker, position = found[0][1], found.end()
        if marker == 0xD9:
            return
        if not 0xD0 <= marker <= 0xD8:
            position += int.from_bytes(encoded[position : position + 2])
    raise ValueError("the file ends early")
