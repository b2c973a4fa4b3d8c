"""From the numbers in a file to samples that span 8 or 16 bits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from brushprint.errors import UnsupportedPictureError

type Samples = NDArray[np.unsignedinteger[Any]]
"""8 or 16 bits over their full range, shape (height, width, channels). Any alpha comes last."""

REC_601 = (0.299, 0.587, 0.114)
_FAR_PAST_WHITE = 1.5


def full_range(values: NDArray[Any], bits: int) -> Samples:
    """Stretch unsigned integers of `bits` bits, or fractions from 0 to 1, over 8 or 16 bits."""
    if values.dtype.kind == "f":
        fractions = np.nan_to_num(values.astype(np.float32), posinf=1, neginf=0)
        if np.abs(fractions).mean(dtype=float) > _FAR_PAST_WHITE:
            raise UnsupportedPictureError(
                "The picture's floating-point values do not run from 0 to 1. "
                "Save it with 8 or 16 bits a channel."
            )
        return _sixteen_bits(fractions)
    if bits in (8, 16):
        return values.astype(f"u{bits // 8}", copy=False)
    return _sixteen_bits(values / np.float32(2**bits - 1))


def stacked(channels: Sequence[Samples]) -> Samples:
    """Channels side by side, in 16 bits if any of them is."""
    if len({each.itemsize for each in channels}) > 1:
        channels = [each * np.uint16(257 if each.itemsize == 1 else 1) for each in channels]
    return np.dstack(channels)


def ycbcr_to_rgb(
    samples: Samples, luma: Sequence[float] = REC_601, levels: Sequence[float] = ()
) -> Samples:
    """Convert the first three channels.

    `luma` has the shares of red, green and blue in Y. `levels` has, as fractions of the range,
    each channel's zero and its greatest value; without them, the channels use the whole range.
    """
    full, result = np.iinfo(samples.dtype).max, samples.copy()
    if full == 255 and not levels and np.allclose(luma, REC_601):
        image = Image.frombytes("YCbCr", samples.shape[1::-1], samples[..., :3].tobytes())
        result[..., :3] = np.asarray(image.convert("RGB"))
        return result
    middle = (full + 1) / 2 / full
    zeros, tops = np.reshape(levels or (0, 1, middle, 1, middle, 1), (3, 2)).T
    gains = np.array([1, 1 - middle, 1 - middle]) / (tops - zeros)
    y, cb, cr = np.moveaxis((samples[..., :3] / full - zeros) * gains, 2, 0)
    red, blue = y + cr * (2 - 2 * luma[0]), y + cb * (2 - 2 * luma[2])
    green = (y - luma[0] * red - luma[2] * blue) / luma[1]
    result[..., :3] = np.dstack([red, green, blue]).clip(0, 1) * full + 0.5
    return result


def _sixteen_bits(fractions: NDArray[Any]) -> Samples:
    return np.asarray(fractions.clip(0, 1) * 65535 + 0.5, np.uint16)
