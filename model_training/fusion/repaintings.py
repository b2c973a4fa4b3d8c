"""Imitations of our own making: a work's subject and layout, under another surface.

Real imitations borrow the famous motifs, so a score trained on them alone learns the subject. A
work and its repainting share theirs, which leaves only the surface to tell them apart.
"""

import numpy as np
from PIL import Image

from brushprint.arrays import Matrix, Pixels
from brushprint.features.local_detail.planes import blurred
from brushprint.images.opencv import cv2
from model_training.fusion.surfaces import (
    noise,
    smeared,
    stroke_directions,
    warped,
    with_contrast_of,
)

_BRUSHES = ((7, 0.5), (3.5, 0.5), (1.7, 0.2))
"""Broad to fine: each one's width in pixels, and its strokes for each square of that side."""
_SUBPIXEL_BITS = 4


def restroked(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """New strokes, laid where the canvas is still most unlike the work (Hertzmann 1998)."""
    work = warped(pixels.astype(np.float32), random.uniform(1, 4), 24, random)
    directions = stroke_directions(work, random.uniform(2, 6))
    canvas, boldness = np.array(_image(blurred(work, 3))), random.uniform(0.8, 1.4)
    for width, density in np.multiply(_BRUSHES, (boldness, 1)):
        colours = blurred(work, width / 4)
        errors = blurred(np.abs(canvas - colours).sum(axis=2), width / 2).astype(float) ** 2 + 1e-6
        count = int(density * errors.size / width**2)
        places = random.choice(errors.size, count, p=errors.ravel() / errors.sum())
        rows, columns = np.divmod(places, errors.shape[1])
        reach = directions[rows, columns] + random.normal(0, 0.15, (count, 2))
        reach *= width * random.uniform(0.7, 2.2, (count, 1))
        ends = np.c_[columns, rows] + np.array([reach, -reach])
        starts, stops = (ends * 2**_SUBPIXEL_BITS).astype(int).tolist()
        paints = (colours[rows, columns] + random.normal(0, 3, (count, 1))).tolist()
        thickness = max(1, round(0.7 * width))
        for start, stop, paint in zip(starts, stops, paints, strict=True):
            cv2.line(canvas, start, stop, paint, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
    showing = np.float32(random.uniform(0, 0.3))
    return _image(with_contrast_of(canvas * (1 - showing) + work * showing, work))


def combed(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Every stroke drawn out long and fluent, like a painting filter's."""
    work = pixels.astype(np.float32)
    moved = warped(work, random.uniform(0, 3), 20, random)
    directions = stroke_directions(moved, random.uniform(2, 6))
    bristles = random.uniform(0, 14) * noise(work, 0.7, random)
    fluent = smeared(moved + bristles, directions, int(random.integers(3, 8)))
    return _image(with_contrast_of(fluent, work))


def heightened(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Strokes and outlines made even and emphatic, like a diffusion model's."""
    work = pixels.astype(np.float32)
    directions = stroke_directions(work, random.uniform(1.5, 3))
    even = smeared(work, directions, int(random.integers(2, 4)))
    emphatic = _unsharpened(even, random.uniform(0.6, 1.6), random.uniform(1.5, 4))
    grey = emphatic.mean(axis=2, keepdims=True)
    return _image(grey + (emphatic - grey) * random.uniform(1, 1.3))


def molten(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Forms that sag and run, under grain that does not follow them, like a GAN's."""
    work = pixels.astype(np.float32)
    sagging = warped(work, random.uniform(4, 11), random.uniform(20, 36), random)
    running = warped(sagging, random.uniform(0.5, 2), 6, random)
    for _ in range(2):
        running = np.asarray(cv2.bilateralFilter(running, 7, random.uniform(20, 60), 3), np.float32)
    return _image(running + random.uniform(0, 0.6) * (work - blurred(work, 1))[::-1])


def blended(pixels: Pixels, random: np.random.Generator) -> Image.Image:
    """Small marks lost in soft, rounded modelling, like a workshop copy's."""
    moved = warped(pixels.astype(np.float32), random.uniform(1, 4), random.uniform(10, 24), random)
    plain = cv2.medianBlur(np.asarray(_image(moved)), int(random.choice([3, 5, 7])))
    soft = np.asarray(plain, np.float32)
    soft = smeared(soft, stroke_directions(soft, 3), 3)
    modelled = _unsharpened(soft, random.uniform(0, 0.8), random.uniform(4, 12))
    return _image(modelled + random.uniform(1, 5) * noise(soft, 0.6, random))


REPAINTERS = (restroked, combed, heightened, molten, blended)


def _unsharpened(values: Matrix, strength: float, radius: float) -> Matrix:
    return values + strength * (values - blurred(values, radius))


def _image(values: Matrix) -> Image.Image:
    return Image.fromarray(values.clip(0, 255).round().astype(np.uint8))
