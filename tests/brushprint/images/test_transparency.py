import io
import struct
from pathlib import Path

import imagecodecs
import numpy as np
import pytest
from PIL import Image

from brushprint.images import open_picture
from tests.encoded import (
    channel_roles,
    chunk,
    converted,
    deepened,
    error,
    handmade_tiff,
    jp2,
    png,
    saved,
    shown,
    tiff,
)

COLOURS = [(0, 1), (0, 2), (0, 3)]
ADOBE = imagecodecs.cms_profile("adobergb")


@pytest.fixture(scope="module")
def cut_out(reference):
    """Opaque, half transparent and invisible parts, and a fine mesh that a reduction blends."""
    opacity = np.tile(np.repeat(np.uint8([255, 100, 0]), 40), (96, 1))
    samples = np.dstack([reference[:96, :120], opacity])
    samples[48::2, :40] = 0
    return samples


def premultiplied(samples):
    return np.dstack([samples[..., :3] * (samples[..., 3:] / 255) + 0.5, samples[..., 3]]).astype(
        np.uint8
    )


def in_adobe_rgb(samples):
    return np.dstack([converted(deepened(samples[..., :3]), ADOBE), deepened(samples[..., 3])])


def bmp(samples, compression=3, header_size=108):
    height, width, _ = samples.shape
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    header = struct.pack("<IiiHHI20x", header_size, width, -height, 1, 32, compression)
    header += (masks + b"BGRs")[: header_size - 40]
    start = struct.pack("<2s8xI", b"BM", 122) + header.ljust(108, b"\0")
    return start + samples[..., [2, 1, 0, 3]].tobytes()


FORMS = {
    "PNG": png,
    "16-bit PNG": lambda samples: png(deepened(samples)),
    "TIFF": lambda samples: tiff(samples, extrasamples=["unassalpha"], rowsperstrip=7),
    "TIFF with associated alpha": lambda samples: tiff(
        deepened(premultiplied(samples)), extrasamples=["assocalpha"], compression="lzw"
    ),
    "TIFF with alpha after a mask": lambda samples: tiff(
        samples[..., [0, 1, 2, 0, 3]], extrasamples=["unspecified", "unassalpha"]
    ),
    "TIFF with a profile": lambda samples: tiff(in_adobe_rgb(samples), iccprofile=ADOBE),
    "TIFF without ExtraSamples": lambda samples: handmade_tiff(
        samples.tobytes(), 120, 96, SamplesPerPixel=[4], BitsPerSample=[8] * 4
    ),
    "CMYK TIFF": lambda samples: tiff(
        np.dstack([~samples[..., :3], 0 * samples[..., 0], samples[..., 3]]),
        "separated",
        extrasamples=["unassalpha"],
    ),
    "WebP": lambda samples: saved(samples, "WEBP", lossless=True, exact=True, method=0),
    "AVIF": lambda samples: saved(samples, "AVIF", quality=100, subsampling="4:4:4", speed=10),
    "BMP": bmp,
    "BMP without bit fields": lambda samples: bmp(samples, compression=0),
    "JP2": lambda samples: saved(samples, "JPEG2000"),
    "JP2 from imagecodecs": lambda samples: imagecodecs.jpeg2k_encode(deepened(samples)),
    "JP2 with alpha first": lambda samples: jp2(
        np.roll(samples, 1, axis=2), header=channel_roles((1, 0), *COLOURS)
    ),
    "premultiplied JP2": lambda samples: jp2(
        premultiplied(samples), header=channel_roles(*COLOURS, (2, 0))
    ),
    "bare codestream": lambda samples: saved(samples, "JPEG2000", no_jp2=True),
    "Pillow image": Image.fromarray,
    "premultiplied Pillow image": lambda samples: Image.fromarray(samples).convert("RGBa"),
    "array": lambda samples: samples,
    "array of fractions": lambda samples: samples / 255,
}


def assert_looks_like(source, expected):
    picture, twin = open_picture(source), open_picture(expected)
    for short_side in (None, 8):
        assert error(picture.pixels(short_side), twin.pixels(short_side)) < 0.7


@pytest.mark.parametrize("form", FORMS)
def test_a_picture_is_read_as_it_looks_on_white(cut_out, form):
    assert_looks_like(FORMS[form](cut_out), shown(cut_out))


@pytest.mark.parametrize("form", ["PNG", "TIFF", "JP2", "array"])
def test_invisible_colours_change_no_pixel(cut_out, form):
    other = np.where(cut_out[..., 3:] == 0, np.uint8([255, 0, 255, 0]), cut_out)
    first, second = (open_picture(FORMS[form](each)).pixels(8) for each in (cut_out, other))
    assert np.array_equal(first, second)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "JPEG2000"])
def test_an_opaque_alpha_channel_changes_no_pixel(reference, kind):
    image = Image.fromarray(reference[:96, :120])
    plain, opaque = (open_picture(saved(each, kind)) for each in (image, image.convert("RGBA")))
    assert np.array_equal(plain.pixels(8), opaque.pixels(8))


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "JPEG2000"])
def test_grey_with_alpha(cut_out, kind):
    samples = np.ascontiguousarray(cut_out[..., ::3])
    assert_looks_like(saved(samples, kind), shown(samples))


def test_a_palette_with_transparent_entries(cut_out):
    image = Image.fromarray(cut_out).quantize()
    expected, file = shown(np.asarray(image.convert("RGBA"))), saved(image, "PNG")
    for source in (file, image, Image.open(io.BytesIO(file))):
        assert_looks_like(source, expected)


@pytest.mark.parametrize(("channels", "bits"), [(1, 8), (1, 16), (3, 8), (3, 16)])
def test_one_colour_that_stands_for_transparent(small, channels, bits):
    samples = small[..., :channels]
    file = png(deepened(samples, bits), chunk(b"tRNS", bytes(2 * channels)))
    expected = np.where(samples.any(axis=2, keepdims=True), samples, np.uint8(255))
    assert_looks_like(file, expected)
    assert_looks_like(Image.open(io.BytesIO(file)), expected)


def test_heic():
    """The file has the colour (200, 60, 30), in thirds of opacity 255, 128 and 0."""
    pixels = open_picture(Path(__file__).with_name("half-transparent.heic")).pixels()
    assert error(pixels[32, 16::32], [(200, 60, 30), (227, 157, 142), (255, 255, 255)]) < 1.5


def test_an_extra_channel_of_no_stated_meaning_is_not_alpha(cut_out):
    unused = cut_out * np.uint8([1, 1, 1, 0])
    for source in [
        tiff(cut_out, extrasamples=["unspecified"]),
        jp2(cut_out, header=channel_roles(*COLOURS, (0xFFFF, 0xFFFF))),
        bmp(cut_out, compression=0, header_size=40),
        bmp(unused),
        Image.frombytes("RGBX", (120, 96), cut_out.tobytes()),
    ]:
        assert np.array_equal(open_picture(source).pixels(), cut_out[..., :3])
