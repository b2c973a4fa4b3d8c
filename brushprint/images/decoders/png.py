"""PNG, through libpng: unlike Pillow, it keeps 16 bits and notices missing rows."""

import logging

import imagecodecs
from PIL.PngImagePlugin import PngImageFile

from brushprint.images.bands import raster_from_bands
from brushprint.images.colour import Colour
from brushprint.images.content import Content
from brushprint.images.decoders import Decoder, Header
from brushprint.images.decoders.exif import Exif
from brushprint.images.decoders.memory import array_bands
from brushprint.images.raster import Raster
from brushprint.images.region import Region

# Damage is raised; libpng's remarks on ancillary chunks would only alarm.
logging.getLogger("imagecodecs").setLevel(logging.ERROR)

_DEPTH_OFFSET = 24


class PngDecoder(Decoder):
    def __init__(self, content: Content, name: str) -> None:
        self._content = content
        image = PngImageFile(content.open())
        # Pillow calls 16-bit grey with alpha RGBA; the colour type is never wrong.
        depth, colour_type = content.read(_DEPTH_OFFSET, 2)
        colour = Colour.tagged("rgb" if colour_type & 2 else "gray", image.info.get("icc_profile"))
        orientation = Exif(image.info.get("exif") or b"").orientation
        self.header = Header(name, *image.size, depth, colour, orientation)

    def read(self, box: Region, step: int) -> Raster:
        values = imagecodecs.png_decode(self._content.read(0, self._content.size))
        colour = self.header.colour
        return raster_from_bands(array_bands(values, colour), colour, box, step)

    def held_bytes(self, step: int) -> int:
        header = self.header
        return self._content.size + (8 if header.depth == 16 else 4) * header.width * header.height
