"""Picture files made in memory."""

import io

import numpy as np
import tifffile
from PIL import Image


def saved(picture, kind, **options):
    file = io.BytesIO()
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    image.save(file, kind, **options)
    return file.getvalue()


def tiff(samples, photometric="rgb", **options):
    file = io.BytesIO()
    tifffile.imwrite(file, samples, photometric=photometric, **options)
    return file.getvalue()


def error(pixels, expected):
    """The mean absolute difference, in grey levels."""
    return np.abs(pixels - np.asarray(expected, float)).mean()
