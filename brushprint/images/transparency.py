"""Transparent pixels show the white of the page, and nothing of the colour stored under them."""

from typing import Literal

import numpy as np

from brushprint.arrays import Pixels
from brushprint.images.samples import Samples

type Alpha = Literal["straight", "premultiplied"]
"""How the last channel, which is opacity, bears on the others."""


def is_opaque(samples: Samples) -> bool:
    return bool(samples[..., -1].min() == np.iinfo(samples.dtype).max)


def premultiplied(samples: Samples) -> Samples:
    """Colours weighted by opacity, so that a mean of them takes in nothing invisible."""
    if is_opaque(samples):
        return samples
    full, wide = np.iinfo(samples.dtype).max, samples.astype(np.uint32)
    wide[..., :-1] = (wide[..., :-1] * wide[..., -1:] + full // 2) // full
    return wide.astype(samples.dtype)


def straightened(samples: Samples) -> Samples:
    """The reverse of `premultiplied`."""
    full, wide = np.iinfo(samples.dtype).max, samples.astype(np.uint32)
    opacity = wide[..., -1:].clip(min=1)
    wide[..., :-1] = ((wide[..., :-1] * full + opacity // 2) // opacity).clip(max=full)
    return wide.astype(samples.dtype)


def on_white(pixels: Pixels, opacity: Samples) -> Pixels:
    """Blended in sRGB levels, as browsers do."""
    full = np.iinfo(opacity.dtype).max
    return ~(((~pixels).astype(np.uint32) * opacity + full // 2) // full).astype(np.uint8)
