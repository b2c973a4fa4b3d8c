"""From a file to its 448-pixel working copy and digest."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import imagecodecs
import numpy as np
import tifffile
from PIL import Image

from benchmarks.pictures import jpeg, painting
from benchmarks.timing import Comparison, median_seconds
from brushprint.features.fusion_channels import EXTRACTION
from brushprint.features.view import View
from brushprint.images import open_picture

MASTERS = {
    "uncompressed": {},
    "LZW": {"compression": "lzw", "predictor": True, "rowsperstrip": 16},
    "ZIP tiles": {"compression": "zlib", "predictor": True, "tile": (256, 256)},
}


def working_copy(path):
    """The whole picture is given as the area, or the finder would add a pass of the encoder."""
    picture = open_picture(path)
    return View(picture, picture.whole).pixels_for(EXTRACTION), picture.info


def with_pillow(path):
    image = Image.open(path).convert("RGB")
    return image.resize(
        (EXTRACTION.working_size * 4 // 3, EXTRACTION.working_size), Image.Resampling.LANCZOS
    )


def with_vips(path):
    size = str(EXTRACTION.working_size * 4 // 3)
    subprocess.run(["vipsthumbnail", path, "-s", size, "-o", path.with_suffix(".jpg")], check=True)


def write_master(path, pixels, **options):
    profile = imagecodecs.cms_profile("adobergb")
    tifffile.imwrite(path, pixels * np.uint16(257), iccprofile=profile, **options)


def decoding():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture.jpg")
        for megapixels in (1, 12):
            path.write_bytes(jpeg(painting(megapixels)))
            ours, theirs = median_seconds(partial(working_copy, path), partial(with_pillow, path))
            yield Comparison(f"working copy, {megapixels}-megapixel JPEG", ours, "Pillow", theirs)
        path = Path(folder, "master.tif")
        for name, options in MASTERS.items():
            write_master(path, painting(108), **options)
            ours, theirs = median_seconds(
                partial(working_copy, path), partial(with_vips, path), repeats=3
            )
            work = f"working copy, 108-megapixel TIFF, {name}"
            yield Comparison(work, ours, "vipsthumbnail", theirs, within=1.5)
