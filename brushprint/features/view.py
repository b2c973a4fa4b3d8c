"""A picture's painted area, decoded and encoded once however many models look at it."""

from typing import TYPE_CHECKING, TypeAlias

import simplejpeg

from brushprint.arrays import Pixels
from brushprint.images import Picture, Region, Source, find_painted_area, open_picture, to_jpeg

if TYPE_CHECKING:
    from brushprint.features.encoder.vision import Encoding

WORKING_SIZE = 448
"""The short side, in pixels, at which the learned models see every picture."""
_WEB_QUALITY = 82


class View:
    """One region of one picture. Not for sharing between threads."""

    def __init__(self, picture: Picture, region: Region | None = None) -> None:
        self.picture = picture
        self.given_region = region
        # Not `cached_property`: before Python 3.12, one lock serves all its instances.
        self._region = region
        self._pixels: Pixels | None = None
        self._encoding: Encoding | None = None

    @property
    def region(self) -> Region:
        """The region that the caller gave, or else the painted area."""
        if self._region is None:
            self._region = find_painted_area(self.picture, WORKING_SIZE)
        return self._region

    @property
    def pixels(self) -> Pixels:
        """The region in sRGB, with `WORKING_SIZE` pixels on its short side."""
        if self._pixels is None:
            pixels = self.picture.pixels(WORKING_SIZE, self.region)
            self._pixels = _as_web_copy(pixels) if self.region.short_side > WORKING_SIZE else pixels
        return self._pixels

    @property
    def encoding(self) -> "Encoding":
        if self._encoding is None:
            from brushprint.features.encoder.vision import image_encoder

            self._encoding = image_encoder().encode(self.pixels)
        return self._encoding


def _as_web_copy(pixels: Pixels) -> Pixels:
    """Compress as the built-in models' training pictures were, after their own reduction.

    A reduced master keeps fine colour detail that no web copy has. Left in, that alone would move
    a van Gogh more than halfway to the threshold.
    """
    compressed: Pixels = simplejpeg.decode_jpeg(to_jpeg(pixels, _WEB_QUALITY))
    return compressed


Viewable: TypeAlias = Source | Picture | View


def view_of(source: Viewable, region: Region | None = None) -> View:
    """Open a source; a view passes through with all that it has computed."""
    if isinstance(source, View):
        return source if region is None else View(source.picture, region)
    return View(source if isinstance(source, Picture) else open_picture(source), region)
