"""From a file's samples to 8-bit sRGB."""

import io
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import imagecodecs
import numpy as np
from PIL import ImageCms

from brushprint.arrays import Pixels
from brushprint.errors import PictureError, UnsupportedPictureError
from brushprint.images.samples import Samples
from brushprint.images.transparency import Alpha, is_opaque, on_white, straightened

type Space = Literal["gray", "rgb", "cmyk", "lab"]

CHANNELS: dict[Space, int] = {"gray": 1, "rgb": 3, "cmyk": 4, "lab": 3}
_PQ, _HLG = 16, 18
_CODE_POINTS = re.compile(rb"cicp\0{4}.(.)", re.DOTALL)
"""The tag by which an ICC profile says that it only approximates a video signal."""


@dataclass(frozen=True)
class Profile:
    name: str
    icc: bytes


@dataclass(frozen=True)
class Colour:
    space: Space
    profile: Profile | None = None
    alpha: Alpha | None = None

    @classmethod
    def tagged(cls, space: Space, icc: bytes | None) -> Colour:
        """A profile of another space, which editors leave behind, says nothing of these pixels."""
        if space == "lab":
            return cls(space, Profile("CIELAB D50", imagecodecs.cms_profile("lab4")))
        if not icc:
            return cls(space)
        try:
            header = ImageCms.ImageCmsProfile(io.BytesIO(icc)).profile
        except OSError as error:
            raise PictureError(
                "The picture's colour profile is damaged. Export the picture again."
            ) from error
        if header.xcolor_space.strip().lower() != space:
            return cls(space)
        if codes := _CODE_POINTS.search(icc):
            require_standard_range(codes[1][0])
        return cls(space, Profile((header.profile_description or "unnamed").strip(), icc))

    @property
    def channels(self) -> int:
        return CHANNELS[self.space] + bool(self.alpha)

    def with_alpha(self, alpha: Alpha | None) -> Colour:
        return replace(self, alpha=alpha)

    def to_srgb(self, samples: Samples) -> Pixels:
        if not self.alpha:
            return self._converted(samples)
        if is_opaque(samples):
            return self._converted(samples[..., :-1])
        if self.alpha == "premultiplied":
            samples = straightened(samples)
        return on_white(self._converted(samples[..., :-1]), samples[..., -1:])

    def _converted(self, samples: Samples) -> Pixels:
        if not self.profile or _is_srgb(self):
            return self._plain(samples)
        if self.space == "gray" and samples.itemsize == 2:
            return _grey_table(self)[samples[..., 0]]
        return self._transform(samples)

    def _transform(self, samples: Samples, flags: int = 0) -> Pixels:
        assert self.profile
        pixels: Pixels = imagecodecs.cms_transform(
            np.ascontiguousarray(samples[..., 0] if self.space == "gray" else samples),
            self.profile.icc,
            imagecodecs.cms_profile("srgb"),
            colorspace=self.space,
            outcolorspace="rgb",
            planar=False,
            outdtype=np.uint8,
            flags=flags,
        )
        return pixels

    def _plain(self, samples: Samples) -> Pixels:
        levels = (samples >> 8 if samples.itemsize == 2 else samples).astype(np.uint8, copy=False)
        if self.space == "gray":
            return np.concatenate([levels] * 3, axis=2)
        if self.space == "cmyk":
            light = (~levels).astype(np.uint16)
            return ((light[..., :3] * light[..., 3:] + 127) // 255).astype(np.uint8)
        return levels


@lru_cache(maxsize=16)
def _is_srgb(colour: Colour) -> bool:
    """Whether the profile is one of the many copies of sRGB, and so need not be applied."""
    if colour.space not in ("gray", "rgb"):
        return False
    channels = CHANNELS[colour.space]
    probe = (np.indices((16,) * channels).T.reshape(16, -1, channels) * 17).astype(np.uint8)
    return bool(np.abs(colour._transform(probe).astype(int) - colour._plain(probe)).max() <= 1)


@lru_cache(maxsize=16)
def _grey_table(colour: Colour) -> Pixels:
    """sRGB for each 16-bit level. The library's own short table darkens linear shadows."""
    levels = np.arange(2**16, dtype=np.uint16).reshape(256, 256, 1)
    return colour._transform(levels, imagecodecs.CMS.FLAGS.NOOPTIMIZE).reshape(-1, 3)


def require_standard_range(transfer: int) -> None:
    """From an ITU-T H.273 code for the transfer function."""
    if transfer in (_PQ, _HLG):
        raise UnsupportedPictureError(
            "The picture is in high dynamic range (PQ or HLG). Export it in standard range."
        )
