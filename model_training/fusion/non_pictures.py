"""Files that are no artwork at all: blank pages, noise, gradients, patterns, text and screens."""

import string

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter, ImageFont

type Size = tuple[int, int]
type Colour = tuple[int, ...]


def non_picture(number: int) -> Image.Image:
    """The same picture for the same number, cycling through the kinds."""
    random = np.random.default_rng(number)
    width, height = random.integers(450, 900, 2).tolist()
    makers = (_blank, _noise, _gradient, _pattern, _text, _screen)
    return makers[number % len(makers)]((width, height), random)


def _colour(random: Generator) -> Colour:
    return tuple(random.integers(0, 256, 3).tolist())


def _paper(random: Generator) -> Colour:
    """White to browned, or now and then any colour."""
    if random.random() < 0.25:
        return _colour(random)
    return tuple((255 - random.uniform() * np.array([50, 75, 120])).astype(int).tolist())


def _grain(size: Size, random: Generator, planes: int) -> np.ndarray:
    """Gaussian noise, fine or blotchy; shape (height, width, planes)."""
    blotch = int(random.choice([1, 1, 2, 4, 12, 40]))
    coarse = random.normal(size=(planes, size[1] // blotch, size[0] // blotch)).astype(np.float32)
    enlarged = [Image.fromarray(plane).resize(size, Image.Resampling.BICUBIC) for plane in coarse]
    return np.dstack([np.asarray(plane) for plane in enlarged])


def _image(values: np.ndarray) -> Image.Image:
    return Image.fromarray(values.clip(0, 255).astype(np.uint8)).convert("RGB")


def _blank(size: Size, random: Generator) -> Image.Image:
    grain = _grain(size, random, 1) + _grain(size, random, 1)
    return _image(_paper(random) + grain * random.choice([0, 1, 3, 6]))


def _noise(size: Size, random: Generator) -> Image.Image:
    grain = _grain(size, random, int(random.choice([1, 3]))) * random.uniform(15, 90)
    return _image(np.add(_colour(random) if random.random() < 0.5 else (128,) * 3, grain))


def _gradient(size: Size, random: Generator) -> Image.Image:
    rows, columns = np.mgrid[0 : 1 : size[1] * 1j, 0 : 1 : size[0] * 1j]
    ramps = (rows, columns, (rows + columns) / 2, np.hypot(rows - 0.5, columns - 0.5) * 1.4)
    ramp = ramps[random.integers(len(ramps))][..., None]
    return _image(ramp * _colour(random) + (1 - ramp) * _paper(random))


def _pattern(size: Size, random: Generator) -> Image.Image:
    rows, columns = np.mgrid[: size[1], : size[0]] / random.uniform(2, 25)
    waves = (np.sin(rows + columns * random.normal()), np.sin(rows) * np.sin(columns))
    inked = waves[random.integers(2)][..., None] > random.uniform(0, 0.8)
    return _image(np.where(inked, _colour(random), _paper(random)))


def _write(image: Image.Image, box: tuple[int, ...], ink: Colour, random: Generator) -> None:
    left, top, right, bottom = box
    height = int(random.integers(10, 34))
    font, letters = ImageFont.load_default(height), list(string.ascii_lowercase + " " * 6)
    for line in range(top, bottom - height, int(height * random.uniform(1.2, 2))):
        count = int((right - left) / height * random.uniform(1.2, 2))
        words = "".join(random.choice(letters, count))
        ImageDraw.Draw(image).text((left, line), words, ink, font)


def _text(size: Size, random: Generator) -> Image.Image:
    page = _blank(size, random)
    ink = tuple(random.integers(0, 70, 3).tolist())
    _write(page, (40, 40, size[0] - 40, int(size[1] * random.uniform(0.3, 1))), ink, random)
    return page.filter(ImageFilter.GaussianBlur(random.uniform(0, 0.8)))


def _screen(size: Size, random: Generator) -> Image.Image:
    screen = Image.new("RGB", size, (250,) * 3 if random.random() < 0.7 else (30,) * 3)
    draw = ImageDraw.Draw(screen)
    draw.rectangle((0, 0, size[0], 44), _colour(random))
    for _ in range(random.integers(2, 9)):
        corner = random.uniform(0.05, 0.6, 2) * size
        box = tuple(
            np.r_[corner, corner + random.uniform(0.15, 0.4, 2) * size].astype(int).tolist()
        )
        draw.rounded_rectangle(box, 6, _paper(random), _colour(random))
        _write(screen, box, (20, 20, 20), random)
    return screen
