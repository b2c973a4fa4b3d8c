"""What all parts of a generated scene are drawn with. Colours are floats from 0 to 255."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from brushprint.arrays import Matrix, Pixels
from brushprint.images.opencv import cv2


def one_of[Item](items: Sequence[Item], random: Generator) -> Item:
    return items[int(random.integers(len(items)))]


def resized(image: Matrix | Pixels, width: int, height: int) -> Matrix:
    method = cv2.INTER_AREA if width < image.shape[1] else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(image, (width, height), interpolation=method), np.float32)


def blurred(image: Matrix, sigma: float) -> Matrix:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma), np.float32)


def clouds(width: int, height: int, size: float, random: Generator) -> Matrix:
    """Smooth noise of unit spread, in blobs about `size` pixels across."""
    cells = random.standard_normal((int(height / size) + 2, int(width / size) + 2), np.float32)
    return resized(cells, width, height)


def tinted(colour: Sequence[float], spread: float, random: Generator) -> Matrix:
    factors = np.exp(random.normal(0, spread) + random.normal(0, spread / 3, 3))
    return np.asarray(np.clip(factors * colour, 0, 255), np.float32)


def detail_of(image: Pixels | Matrix, smallest: float, random: Generator) -> Matrix:
    height, width = (np.array(image.shape[:2]) * random.uniform(smallest, 1, 2)).astype(int)
    top, left = random.integers(np.array(image.shape[:2]) - (height, width) + 1)
    return np.asarray(image[top : top + height, left : left + width], np.float32)


def warped(image: Matrix, matrix: Matrix, width: int, height: int) -> Matrix:
    """The image under a homography; its outermost pixels go on for ever."""
    result = cv2.warpPerspective(image, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(result, np.float32)


def filled(points: Matrix, width: int, height: int) -> Matrix:
    """How far a convex polygon covers each pixel, from 0 to 1."""
    mask = np.zeros((height, width), np.uint8)
    cv2.fillConvexPoly(mask, np.round((points - 0.5) * 16).astype(np.int32), 255, cv2.LINE_AA, 4)
    return mask / np.float32(255)


def blended(under: Matrix, over: Matrix | float, cover: Matrix) -> Matrix:
    return np.asarray(under + cover[..., None] * (over - under), np.float32)


def as_pixels(image: Matrix) -> Pixels:
    return np.asarray(image.clip(0, 255), np.uint8)
