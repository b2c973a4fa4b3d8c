"""Ways to move paint about. Pictures are float32, of shape (height, width, 3), from 0 to 255."""

import numpy as np

from brushprint.arrays import Matrix
from brushprint.features.local_detail.planes import blurred
from brushprint.images.opencv import cv2

_MOST_RESTORED = 3


def noise(like: Matrix, grain: float, random: np.random.Generator) -> Matrix:
    """Smooth over about `grain` pixels, with deviation 1; shape (height, width, 1)."""
    height, width, _ = like.shape
    step = max(1, grain / 2)  # Coarse noise is drawn small and enlarged, which is quicker.
    drawn = random.standard_normal((int(height / step), int(width / step)), np.float32)
    smooth = cv2.resize(blurred(drawn, grain / step), (width, height), None, 0, 0, cv2.INTER_CUBIC)
    return np.asarray(smooth / smooth.std(), np.float32)[..., None]


def warped(values: Matrix, reach: float, grain: float, random: np.random.Generator) -> Matrix:
    """Drawn freehand: each part is out of place by about `reach` pixels."""
    shifts = np.dstack([noise(values, grain, random) for _ in "xy"])
    return _sampled(values, _places(values) + reach * shifts, cv2.INTER_CUBIC)


def stroke_directions(values: Matrix, sigma: float) -> Matrix:
    """Unit (x, y) along the strokes at each pixel, from the structure tensor."""
    down, across = np.gradient(blurred(values.mean(axis=2), 1))
    sine, cosine = np.asarray(2 * across * down), np.asarray(across**2 - down**2)
    doubled = np.arctan2(blurred(sine, sigma), blurred(cosine, sigma))
    return np.dstack([-np.sin(doubled / 2), np.cos(doubled / 2)])


def smeared(values: Matrix, directions: Matrix, steps: int) -> Matrix:
    """The mean along each pixel's stroke, for `steps` pixels both ways."""
    total = values.copy()
    for heading in (directions, -directions):
        places = _places(values)
        for _ in range(steps):
            places = places + heading
            total += _sampled(values, places, cv2.INTER_LINEAR)
            ahead = _sampled(directions, places, cv2.INTER_NEAREST)
            # A stroke's direction has no sign, so keep going the same way.
            heading = np.where(
                np.einsum("ijk,ijk->ij", ahead, heading)[..., None] < 0, -ahead, ahead
            )
    return total / np.float32(2 * steps + 1)


def with_contrast_of(values: Matrix, original: Matrix) -> Matrix:
    """With fine detail as strong as the original's, so that softness is no giveaway."""
    ours, theirs = (each - blurred(each, 2) for each in (values, original))
    gain = float(np.clip(theirs.std() / (ours.std() + 1e-3), 1, _MOST_RESTORED))
    return values + (gain - 1) * ours


def _places(values: Matrix) -> Matrix:
    return np.dstack(list(np.indices(values.shape[:2], np.float32))[::-1])


def _sampled(values: Matrix, places: Matrix, interpolation: int) -> Matrix:
    columns, rows = np.moveaxis(places, 2, 0).astype(np.float32, order="C")
    return np.asarray(cv2.remap(values, columns, rows, interpolation, None, cv2.BORDER_REFLECT))
