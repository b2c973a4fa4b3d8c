"""Degraded copies of a picture, so that a model cannot learn how its file was made."""

import io

import numpy as np
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from brushprint.arrays import Pixels

THUMBNAIL_SIDE = 224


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


def toned_copy(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Grey or sepia, like a drawing or an old photograph."""
    paper = 255 - random.choice([0, random.uniform(0.3, 1)]) * np.array([25, 50, 95])
    return ImageOps.colorize(
        Image.fromarray(pixels).convert("L"), "black", tuple(paper.astype(int))
    )


def _reshaped(image: Image.Image, random: np.random.Generator) -> Image.Image:
    """An oblong cut toward a square, or a square to an oblong."""
    excess = min(1 - min(image.size) / max(image.size), 0.3)
    along_width = image.width >= image.height
    if excess < 0.05:
        excess, along_width = random.uniform(0.15, 0.3), bool(random.integers(2))
    before = random.uniform(0, excess)
    after = excess - before
    return cropped(image, (before, 0, after, 0) if along_width else (0, before, 0, after))
