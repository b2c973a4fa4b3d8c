"""JPEG 2000, through Pillow's OpenJPEG at a reduced wavelet level."""

import struct
from collections.abc import Iterator
from dataclasses import replace

from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile

from brushprint.errors import UnsupportedPictureError
from brushprint.images.bands import raster_from_bands
from brushprint.images.colour import Colour
from brushprint.images.content import Content
from brushprint.images.decoders import Decoder, Header, halvings_within
from brushprint.images.decoders.memory import image_bands, space_of
from brushprint.images.raster import Raster
from brushprint.images.region import Region

_CODESTREAM, _SIZE, _CODING_STYLE, _TILE = b"\xff\x4f", 0xFF51, 0xFF52, 0xFF90
_LAB = (14).to_bytes(4)


class Jpeg2000Decoder(Decoder):
    """Pillow passes on neither the profile, the depth nor the number of levels."""

    def __init__(self, content: Content, _format: str) -> None:
        self._content = content
        image = Jpeg2KImageFile(content.open())
        icc, start = None, 0
        if content.read(0, 2) != _CODESTREAM:
            boxes = dict(_boxes(content, 0, content.size))
            start = boxes[b"jp2c"][0]
            inner = _boxes(content, *boxes[b"jp2h"])
            colours = [content.read(at, end - at) for kind, (at, end) in inner if kind == b"colr"]
            icc = next((box[3:] for box in colours if box[0] in (2, 3)), None)
            if _LAB in (box[3:7] for box in colours if box[0] == 1) or (
                image.mode == "RGBA" and icc and icc[16:20] == b"CMYK"
            ):
                # Pillow would take either for RGB.
                raise UnsupportedPictureError(
                    "This JPEG 2000 is in Lab or has a CMYK profile, which Brushprint does not "
                    "read. Save it as RGB, or as a TIFF."
                )
        markers = dict(_markers(content, start))
        x, y, tile_width, tile_height = struct.unpack_from(">4I", markers[_SIZE], 10)
        self._tile_pixels = min(tile_width, image.width) * min(tile_height, image.height)
        self._levels = 0 if x or y else markers[_CODING_STYLE][5]
        depth = (markers[_SIZE][36] & 0x7F) + 1
        self.header = Header("JPEG 2000", *image.size, depth, Colour.tagged(space_of(image), icc))

    def step_within(self, most: float) -> int:
        return halvings_within(most, self._levels)

    def read(self, box: Region, step: int) -> Raster:
        image = Jpeg2KImageFile(self._content.open())
        width, height = -(-image.width // step), -(-image.height // step)
        # Pillow rounds a reduced size to the nearest, where the codec rounds up.
        image._size = (width * step, height * step)
        image.reduce = step.bit_length() - 1
        image.load()
        bands = image_bands(image)
        raster = raster_from_bands(bands, self.header.colour, Region(0, 0, width, height), 1)
        # A wavelet's low-pass sample is centred on the first pixel of its block.
        origin = (1 - step) / 2
        return replace(raster, x=origin, y=origin, step=step, averaged=False)

    def held_bytes(self, step: int) -> int:
        pixels = self.header.width * self.header.height
        tile_share = self._content.size * self._tile_pixels // pixels
        return 2 * tile_share + self._tile_pixels + (7 * pixels + 24 * self._tile_pixels) // step**2


def _boxes(content: Content, position: int, end: int) -> Iterator[tuple[bytes, tuple[int, int]]]:
    """The type and extent of each box, up to the codestream."""
    kind = b""
    while position < end and kind != b"jp2c":
        length, kind = struct.unpack(">I4s", content.read(position, 8))
        start = position + 8
        if length == 1:
            length, start = int.from_bytes(content.read(start, 8)), start + 8
        position = max(start, position + length) if length else end
        yield kind, (start, position)


def _markers(content: Content, start: int) -> Iterator[tuple[int, bytes]]:
    """The marker segments of the codestream's main header."""
    position = start + len(_CODESTREAM)
    while True:
        marker, length = struct.unpack(">HH", content.read(position, 4))
        if marker == _TILE:
            return
        if marker < 0xFF00:
            raise ValueError("the codestream's header is broken")
        yield marker, content.read(position + 4, length - 2)
        position += 2 + length
