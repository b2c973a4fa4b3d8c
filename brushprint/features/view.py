"""A picture's painted area, decoded and encoded once however many models look at it."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import simplejpeg

from brushprint.arrays import Pixels
from brushprint.errors import PictureError
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.extraction import FORMAT_1, Extraction
from brushprint.features.finder.finding import Finding
from brushprint.images import Picture, Region, Source, open_picture, to_jpeg
from brushprint.images.corners import Corners
from brushprint.images.rectifying import rectified, rectified_size

if TYPE_CHECKING:
    from brushprint.features.encoder.vision import Encoding

type Area = Region | Corners
type _Copy = tuple[int, int | None]
"""A working copy's short side, and the JPEG quality that it went through."""
_WEB_COPY_CHANGE = 1
"""Grey levels. A picture that compression changes by less is a web copy already, and is kept."""


class View:
    """One area of one picture. Not for sharing between threads.

    Extractions that agree share a working copy, and an encoder's pass over it.
    """

    def __init__(self, picture: Picture, area: Area | None = None) -> None:
        if area is not None:
            area.require_within(picture.whole)
        self.picture = picture
        self.given = Corners.of(area) if isinstance(area, Region) else area
        self._finding: Finding | None = None
        self._copies: dict[_Copy, Pixels] = {}
        self._encodings: dict[tuple[_Copy, Encoder], Encoding] = {}

    @property
    def corners(self) -> Corners:
        """Of the area that the caller gave, or else of the painted area."""
        return self._corners_for(FORMAT_1)

    @property
    def region(self) -> Region:
        """The upright rectangle around the corners."""
        return self.corners.region

    @property
    def size(self) -> tuple[int, int]:
        """The area's width and height, as seen from straight ahead."""
        return rectified_size(self.corners, self.picture.whole)

    def describe_size(self) -> str:
        """Such as "The region is 300×200", to begin a refusal."""
        what = "region" if self.given else "painted area"
        if self.corners == Corners.of(self.picture.whole):
            what = "picture"
        return "The {} is {}×{}".format(what, *self.size)

    def finding(self, extraction: Extraction = FORMAT_1) -> Finding:
        """What the finder makes of the whole picture, whether or not an area was given.

        If it can, it reads the working copy of the `extraction` that asks first. A bare picture
        is then decoded only once, and needs no pass but that of the extraction's encoder.
        """
        if self._finding is None:
            whole = View(self.picture, self.picture.whole)
            fits = extraction.working_size == FORMAT_1.working_size
            self._finding = whole._find(extraction if fits else FORMAT_1)
            if self.corners == whole.corners:
                self._copies |= whole._copies
                self._encodings |= whole._encodings
        return self._finding

    def require_judgeable(self, smallest_side: int, extraction: Extraction = FORMAT_1) -> None:
        """Refuse an area on which a verdict would mislead. Styles and search take any."""
        whole = View(self.picture, self.picture.whole)
        whole._require_size(smallest_side, "Send a larger scan.")
        if self.given:
            self._require_size(smallest_side, "Mark a larger part, or send a larger scan.")
            return
        finding = self.finding(extraction)
        if finding.is_one_work:
            self._require_size(
                smallest_side,
                "The work is too small in the picture: photograph it from closer, or send a "
                "larger file.",
            )
        if finding.refusal:
            raise PictureError(finding.refusal)

    def decode(self, extraction: Extraction) -> None:
        """Do the decoding that `pixels_for` begins with, which needs no encoder."""
        self.picture.pixels(extraction.working_size, self.given.region if self.given else None)

    def pixels_for(self, extraction: Extraction) -> Pixels:
        """The area in sRGB, rectified, with the extraction's working size on its short side."""
        return self._copy(*self._copy_for(extraction))

    def encoding_for(self, extraction: Extraction) -> Encoding:
        key = self._copy_for(extraction), extraction.encoder
        if key not in self._encodings:
            from brushprint.features.encoder.vision import image_encoder

            encoder = image_encoder(extraction.encoder)
            self._encodings[key] = encoder.encode(self.pixels_for(extraction))
        return self._encodings[key]

    def _find(self, extraction: Extraction) -> Finding:
        from brushprint.features.finder.network import ENCODER, WEIGHTS_FILES
        from brushprint.features.finder.surface import find_painted_surface, is_surely_bare

        pixels, encoder = self.pixels_for(extraction), extraction.encoder
        can_tell = encoder != ENCODER and encoder in WEIGHTS_FILES
        if can_tell and is_surely_bare(pixels, self.encoding_for(extraction), encoder):
            return Finding(self.corners, is_one_work=True)
        encoding = self.encoding_for(replace(extraction, encoder=ENCODER))
        return find_painted_surface(self.picture, pixels, encoding)

    def _require_size(self, smallest_side: int, remedy: str) -> None:
        if min(self.size) < smallest_side:
            raise PictureError(
                f"{self.describe_size()}; this model needs {smallest_side} px on its short side. "
                + remedy
            )

    def _corners_for(self, extraction: Extraction) -> Corners:
        return self.given or self.finding(extraction).corners

    def _copy_for(self, extraction: Extraction) -> _Copy:
        size, quality = extraction.working_size, extraction.recompression
        side = min(rectified_size(self._corners_for(extraction), self.picture.whole))
        if side <= extraction.recompressed_above:
            return size, None
        if side == size:
            change = self._copy(size, quality).astype(np.int16) - self._copy(size, None)
            if np.abs(change).mean() < _WEB_COPY_CHANGE:
                return size, None
        return size, quality

    def _copy(self, size: int, quality: int | None) -> Pixels:
        if (size, quality) not in self._copies:
            self._copies[size, quality] = (
                rectified(self.picture, self.corners, size)
                if quality is None
                else simplejpeg.decode_jpeg(to_jpeg(self._copy(size, None), quality))
            )
        return self._copies[size, quality]


type Viewable = Source | Picture | View


def view_of(source: Viewable, area: Area | None = None) -> View:
    """Open a source; a view passes through with all that it has computed."""
    if isinstance(source, View):
        return source if area is None else View(source.picture, area)
    return View(source if isinstance(source, Picture) else open_picture(source), area)
