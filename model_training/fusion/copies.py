"""Degraded copies of a picture, so that a model cannot learn how its file was made."""

import io
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from brushprint.arrays import Matrix, Pixels, Vector

type Copier = Callable[[Pixels, np.random.Generator], Image.Image]

THUMBNAIL_SIDE = 224
_LUMA, _ORTHOCHROMATIC = np.array([0.299, 0.587, 0.114]), np.array([0.05, 0.45, 0.5])


def recompressed(image: Image.Image, quality: int) -> Image.Image:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Image.open(file)


def rescaled(image: Image.Image, factor: float) -> Image.Image:
    size = (round(image.width * factor), round(image.height * factor))
    return image.resize(size, Image.Resampling.LANCZOS)


def cropped(image: Image.Image, margins: tuple[float, ...]) -> Image.Image:
    """Cut the given shares off the left, top, right and bottom."""
    left, top, right, bottom = np.multiply(margins, image.size * 2).round().astype(int).tolist()
    return image.crop((left, top, image.width - right, image.height - bottom))


def web_copy(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Another reproduction: cropped, in other tones, perhaps sharpened, smaller, recompressed."""
    image = cropped(Image.fromarray(pixels), tuple(random.uniform(0, 0.03, 4)))
    if random.random() < 1 / 3:
        image = _reshaped(image, random)
    for enhancer in (ImageEnhance.Color, ImageEnhance.Contrast, ImageEnhance.Brightness):
        image = enhancer(image).enhance(random.uniform(0.88, 1.12))
    if random.random() < 1 / 3:
        strength = int(random.integers(20, 100))
        image = image.filter(ImageFilter.UnsharpMask(random.uniform(0.7, 2), strength, 0))
    return recompressed(rescaled(image, random.uniform(0.6, 1)), int(random.integers(55, 96)))


def thumbnail_copy(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Squashed and compressed, like most of the background's pictures."""
    square = Image.fromarray(pixels).resize((THUMBNAIL_SIDE,) * 2, Image.Resampling.LANCZOS)
    return recompressed(square, int(random.integers(75, 91)))


def detail_copy(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """A passage half as wide and half as high, from anywhere in the work."""
    left, top = random.uniform(0, 0.5, 2)
    height, width, _ = pixels.shape
    x, y = int(left * width), int(top * height)
    passage = Image.fromarray(pixels[y : y + height // 2, x : x + width // 2])
    return rescaled(passage, float(random.choice([1, random.uniform(1, 2.2)])))


def snapshot_copy(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Taken by hand and rectified: a little askew and soft, in tinted and uneven light."""
    image = Image.fromarray(pixels)
    insets = random.uniform(0, 0.035, (4, 2))
    corners = np.abs([[0, 0], [0, 1], [1, 1], [1, 0]] - insets) * image.size
    image = image.transform(
        image.size, Image.Transform.QUAD, corners.ravel().tolist(), Image.Resampling.BICUBIC
    )
    image = rescaled(image, random.uniform(0.55, 1.1))
    image = image.filter(ImageFilter.GaussianBlur(random.uniform(0, 0.8)))
    warmth, tint = random.normal(0.04, 0.1), random.normal(0, 0.03)
    light = _uneven_light(image.size, random) * np.exp([warmth, tint, -warmth])
    exposed = (np.asarray(image) / 255) ** random.uniform(0.85, 1.2) * light
    veil = random.uniform(0, 0.1)
    return _printed(veil + (1 - veil) * exposed * random.uniform(0.75, 1.1), 4, random)


def archive_copy(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """An old photographic print: grey or toned, grainy, from a plate that may be blind to red."""
    image = cropped(Image.fromarray(pixels), tuple(random.uniform(0, 0.03, 4)))
    image = rescaled(image, random.uniform(0.65, 1.1))
    image = image.filter(ImageFilter.GaussianBlur(random.uniform(0, 1)))
    sensitivity = _LUMA + random.uniform() ** 2 * (_ORTHOCHROMATIC - _LUMA)
    grey = (np.asarray(image) @ sensitivity / 255)[..., None] ** random.uniform(0.8, 1.25)
    grey = 0.5 + (grey * _uneven_light(image.size, random) ** 0.5 - 0.5) * random.uniform(0.75, 1.2)
    return _printed(grey * _paper_colour(random) / 255, 10, random)


def toned_copy(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Grey or sepia, like a drawing or an old photograph."""
    paper = tuple(_paper_colour(random).astype(int))
    return ImageOps.colorize(Image.fromarray(pixels).convert("L"), "black", paper)


OTHER_COPIES = (snapshot_copy, archive_copy, web_copy, thumbnail_copy)
"""Besides the detail."""


def _paper_colour(random: np.random.Generator) -> Vector:
    return np.asarray(255 - random.choice([0, random.uniform(0.3, 1)]) * np.array([25, 50, 95]))


def _uneven_light(size: tuple[int, int], random: np.random.Generator) -> Matrix:
    """Around 1, shape (height, width, 1)."""
    coarse = Image.fromarray(random.normal(1, 0.08, (3, 3)).astype(np.float32))
    return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))[..., None]


def _printed(values: Matrix, most_grain: float, random: np.random.Generator) -> Image.Image:
    """Values from 0 to 1 as a JPEG, with grain of up to `most_grain` grey levels."""
    grain = random.normal(0, random.uniform(0, most_grain), (*values.shape[:2], 1))
    image = Image.fromarray((255 * values + grain).clip(0, 255).round().astype(np.uint8))
    return recompressed(image, int(random.integers(70, 96)))


def _reshaped(image: Image.Image, random: np.random.Generator) -> Image.Image:
    """An oblong cut toward a square, or a square to an oblong."""
    excess = min(1 - min(image.size) / max(image.size), 0.3)
    along_width = image.width >= image.height
    if excess < 0.05:
        excess, along_width = random.uniform(0.15, 0.3), bool(random.integers(2))
    before = random.uniform(0, excess)
    after = excess - before
    return cropped(image, (before, 0, after, 0) if along_width else (0, before, 0, after))
