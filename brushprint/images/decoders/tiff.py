"""TIFF and BigTIFF, through tifffile: which page is the picture, and what its samples mean."""

import logging
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from tifffile import COMPRESSION, PHOTOMETRIC, TiffFile, TiffPage

from brushprint.errors import UnsupportedPictureError
from brushprint.images.bands import raster_from_bands
from brushprint.images.colour import CHANNELS, Colour, Samples, Space, full_range
from brushprint.images.content import Content
from brushprint.images.decoders import Decoder, Header
from brushprint.images.decoders.tiff_segments import Segments
from brushprint.images.orientation import Orientation
from brushprint.images.raster import Raster
from brushprint.images.region import Region

# Damage that matters is raised here; tifffile's remarks on stray tags would only alarm.
logging.getLogger("tifffile").setLevel(logging.CRITICAL)

_SPACES: dict[int, Space] = {
    PHOTOMETRIC.MINISWHITE: "gray",
    PHOTOMETRIC.MINISBLACK: "gray",
    PHOTOMETRIC.RGB: "rgb",
    PHOTOMETRIC.PALETTE: "rgb",
    PHOTOMETRIC.YCBCR: "rgb",
    PHOTOMETRIC.SEPARATED: "cmyk",
    PHOTOMETRIC.CIELAB: "lab",
    PHOTOMETRIC.ICCLAB: "lab",
}
_COMPRESSIONS = "NONE LZW ADOBE_DEFLATE DEFLATE PACKBITS JPEG JPEG2000 ZSTD LZMA WEBP CCITTFAX4"
_PAGES_SEARCHED = 16


class TiffDecoder(Decoder):
    def __init__(self, content: Content, name: str) -> None:
        self._page = page = _main_page(TiffFile(content.open(), name="picture"))
        _require_supported(page)
        colour = Colour.tagged(_SPACES[page.photometric], page.iccprofile)
        orientation = Orientation.from_exif(page.tags.valueof("Orientation"))
        size = int(page.imagewidth), int(page.imagelength)
        self.header = Header(name, *size, int(page.bitspersample), colour, orientation)
        self._segments = Segments(content, page)

    def read(self, box: Region, step: int) -> Raster:
        bands = map(self._samples, self._segments.bands())
        return raster_from_bands(bands, self.header.colour, box, step)

    def held_bytes(self, step: int) -> int:
        return self._segments.held_bytes

    def _samples(self, values: NDArray[Any]) -> Samples:
        page, photometric = self._page, self._page.photometric
        if photometric == PHOTOMETRIC.PALETTE:
            assert page.colormap is not None
            # Some writers fill the 16-bit map with 8-bit levels.
            return full_range(
                page.colormap.T[values[..., 0]], 16 if page.colormap.max() > 255 else 8
            )
        values = values[..., : CHANNELS[self.header.colour.space]]
        if photometric == PHOTOMETRIC.CIELAB:
            return _icc_lab(values)
        if photometric == PHOTOMETRIC.YCBCR and page.compression != COMPRESSION.JPEG:
            size = values.shape[1::-1]
            return np.asarray(Image.frombytes("YCbCr", size, values.tobytes()).convert("RGB"))
        samples = full_range(values, self.header.depth)
        inverted = (
            photometric == PHOTOMETRIC.MINISWHITE and "PhotometricInterpretation" in page.tags
        )
        return ~samples if inverted else samples


def _main_page(file: TiffFile) -> TiffPage:
    """The first page that is not a thumbnail, by its flag or by being tiny beside another."""
    first = file.pages.first
    listed = [*islice(file.pages, _PAGES_SEARCHED), *islice(first.pages or (), _PAGES_SEARCHED)]
    pages = [page.aspage() for page in listed]
    pages = [page for page in pages if not (page.is_reduced or page.is_mask)]
    if not pages:
        raise ValueError("it holds only a thumbnail")
    widest = max(page.imagewidth for page in pages)
    return next(page for page in pages if 4 * page.imagewidth > widest)


def _require_supported(page: TiffPage) -> None:
    compression = getattr(page.compression, "name", str(page.compression))
    ycbcr = page.photometric == PHOTOMETRIC.YCBCR
    if compression not in _COMPRESSIONS.split():
        what = f"compression {compression}"
    elif page.photometric not in _SPACES:
        what = f"colour model {getattr(page.photometric, 'name', page.photometric)}"
    elif page.dtype is None or page.dtype.kind not in "ufb" or page.imagedepth != 1:
        what = "signed, complex or volumetric samples"
    elif _SPACES[page.photometric] == "lab" and page.bitspersample not in (8, 16):
        what = f"Lab with {page.bitspersample} bits"
    elif ycbcr and compression == "JPEG" and page.planarconfig != 1:
        what = "YCbCr in separate JPEG planes"
    elif ycbcr and compression != "JPEG" and (page.subsampling, page.bitspersample) != ((1, 1), 8):
        what = "subsampled or deep YCbCr"
    else:
        return
    raise UnsupportedPictureError(
        f"This TIFF uses {what}, which Brushprint does not read. "
        "Save it as RGB, uncompressed or with LZW or ZIP compression."
    )


def _icc_lab(values: NDArray[Any]) -> Samples:
    """TIFF's a and b are signed, in steps of 1 or 1/256; ICC's run from −128 over the range."""
    bits = 8 * values.itemsize
    samples = values ^ (np.array([0, 1, 1], values.dtype) << (bits - 1))
    if bits == 16:
        chroma = samples[..., 1:].clip(max=0xFF00)
        samples[..., 1:] = chroma + (chroma >> 8)
    return full_range(samples, bits)
