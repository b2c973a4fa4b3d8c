"""WebP, AVIF and BMP, through Pillow."""

from PIL import AvifImagePlugin, BmpImagePlugin, ImageFile, WebPImagePlugin

from brushprint.images.bands import raster_from_bands
from brushprint.images.colour import Colour, video_colour
from brushprint.images.content import Content
from brushprint.images.decoders import Decoder, Header
from brushprint.images.decoders.exif import Exif
from brushprint.images.decoders.memory import image_bands, space_of
from brushprint.images.raster import Raster
from brushprint.images.region import Region

# Named outright: `Image.open` would try other plugins, and apply Pillow's own pixel limit.
_PLUGINS: dict[str, type[ImageFile.ImageFile]] = {
    "WebP": WebPImagePlugin.WebPImageFile,
    "AVIF": AvifImagePlugin.AvifImageFile,
    "BMP": BmpImagePlugin.BmpImageFile,
}
_BYTES_PER_PIXEL = {"WebP": 20, "AVIF": 20, "BMP": 4}


class PillowDecoder(Decoder):
    def __init__(self, content: Content, name: str) -> None:
        self._content, self._plugin = content, _PLUGINS[name]
        image = self._plugin(content.open())
        colour = Colour.tagged(space_of(image), image.info.get("icc_profile"))
        head, depth = content.read(0, 4096), 8
        if name == "AVIF":
            # Pillow passes on neither the depth nor the colour code points.
            if configuration := head.partition(b"av1C")[2]:
                depth = {0x40: 10, 0x60: 12}.get(configuration[2] & 0x60, 8)
            if (codes := head.partition(b"colrnclx")[2]) and colour == Colour("rgb"):
                colour = video_colour(int.from_bytes(codes[:2]), int.from_bytes(codes[2:4]))
        orientation = Exif(image.info.get("exif") or b"").orientation
        self.header = Header(name, *image.size, depth, colour, orientation)

    def read(self, box: Region, step: int) -> Raster:
        image = self._plugin(self._content.open())
        image.load()
        return raster_from_bands(image_bands(image), self.header.colour, box, step)

    def held_bytes(self, step: int) -> int:
        header = self.header
        return self._content.size + _BYTES_PER_PIXEL[header.format] * header.width * header.height
