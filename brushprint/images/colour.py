"""From a file's samples to 8-bit sRGB."""

import io
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from PIL import ImageCms

from brushprint.arrays import Pixels
from brushprint.errors import PictureError, UnsupportedPictureError

Samples: TypeAlias = NDArray[np.unsignedinteger[Any]]
"""8 or 16 bits over their full range, shape (height, width, channels), without alpha."""
Space: TypeAlias = Literal["gray", "rgb", "cmyk", "lab"]

CHANNELS: dict[Space, int] = {"gray": 1, "rgb": 3, "cmyk": 4, "lab": 3}
_FAR_PAST_WHITE = 4


@dataclass(frozen=True)
class Profile:
    name: str
    icc: bytes


@dataclass(frozen=True)
class Colour:
    space: Space
    profile: Profile | None = None

    @classmethod
    def tagged(cls, space: Space, icc: bytes | None) -> "Colour":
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
        return cls(space, Profile((header.profile_description or "unnamed").strip(), icc))

    def to_srgb(self, samples: Samples) -> Pixels:
        if self.profile and not _is_srgb(self):
            return self._transform(samples)
        return self._plain(samples)

    def _transform(self, samples: Samples) -> Pixels:
        assert self.profile
        pixels: Pixels = imagecodecs.cms_transform(
            np.ascontiguousarray(samples[..., 0] if self.space == "gray" else samples),
            self.profile.icc,
            imagecodecs.cms_profile("srgb"),
            colorspace=self.space,
            outcolorspace="rgb",
            planar=False,
            outdtype=np.uint8,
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


def adobe_rgb() -> Colour:
    return Colour("rgb", Profile("Adobe RGB (1998)", imagecodecs.cms_profile("adobergb")))


def video_colour(primaries: int, transfer: int) -> Colour:
    """The colour that HEIC and AVIF files state by ITU-T H.273 code points, not by a profile."""
    if transfer in (16, 18):
        raise UnsupportedPictureError(
            "The picture is in high dynamic range (PQ or HLG). Export it in standard range."
        )
    wide_gamuts = {
        9: ("BT.2020", [0.708, 0.292, 1, 0.170, 0.797, 1, 0.131, 0.046, 1]),
        12: ("Display P3", [0.680, 0.320, 1, 0.265, 0.690, 1, 0.150, 0.060, 1]),
    }
    if primaries not in wide_gamuts:
        return Colour("rgb")
    name, corners = wide_gamuts[primaries]
    level = np.linspace(0, 1, 1024, dtype=np.float32)
    srgb_curve = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    icc = imagecodecs.cms_profile(
        "rgb", whitepoint=[0.3127, 0.3290, 1], primaries=corners, transferfunction=srgb_curve
    )
    return Colour("rgb", Profile(name, icc))


def full_range(values: NDArray[Any], bits: int) -> Samples:
    """Stretch unsigned integers of `bits` bits, or fractions from 0 to 1, over 8 or 16 bits."""
    if values.dtype.kind == "f":
        fractions = np.nan_to_num(values.astype(np.float32), posinf=1, neginf=0)
        if fractions.mean(dtype=float) > _FAR_PAST_WHITE:
            raise UnsupportedPictureError(
                "The picture's floating-point values do not run from 0 to 1. "
                "Save it with 8 or 16 bits a channel."
            )
        return np.asarray(fractions.clip(0, 1) * 65535 + 0.5, np.uint16)
    if bits in (8, 16):
        return values.astype(f"u{bits // 8}", copy=False)
    return full_range(values / np.float32(2**bits - 1), bits)
