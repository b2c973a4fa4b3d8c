"""Undoing perspective: a quadrilateral of a photograph as it would look from straight ahead."""

import math
from typing import cast

import numpy as np

from brushprint.arrays import Matrix, Pixels
from brushprint.images.corners import Corners
from brushprint.images.limits import limits
from brushprint.images.picture import Picture
from brushprint.images.raster import Raster
from brushprint.images.region import Region

UNIT_SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])

_USUAL_FOCAL_LENGTH = 0.8
"""In diagonals of the picture: a 35 mm lens on a full-frame camera."""
_FOCAL_SPREAD, _SKEW_SPREAD = 0.5, 0.015
"""How far the log of the focal length strays, and the cosine of a corner as it is measured."""
_OVERSAMPLING = 1.5
"""Interpolation damps only the finest detail, so it is done this much finer than the result."""
_FINEST_WARP = 3


def homography(points: Matrix) -> Matrix:
    """The 3×3 matrix that takes the unit square's corners to four points, shape (4, 2)."""
    first, second, third, fourth = np.column_stack([points, np.ones(4)])
    across, down, origin = np.linalg.solve(np.column_stack([second, fourth, -first]), third)
    columns = [across * second - origin * first, down * fourth - origin * first, origin * first]
    return np.asarray(np.column_stack(columns) / origin)


def projected(matrix: Matrix, points: Matrix) -> Matrix:
    """Points of shape (..., 2) under a homography."""
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def side_lengths(points: Matrix) -> Matrix:
    """Of the top, right, bottom and left sides."""
    return np.asarray(np.linalg.norm(np.roll(points, -1, axis=0) - points, axis=1))


def area(points: Matrix) -> float:
    """Of a quadrilateral whose points run clockwise."""
    return float(np.linalg.det(points[2:] - points[:2]) / 2)


def rectified_size(corners: Corners, whole: Region) -> tuple[int, int]:
    """Width and height in the work's true proportions, with as many pixels as the photograph has.

    The proportions follow from the focal length at which the work's corners are right angles
    (Zhang and He, "Whiteboard scanning and image enhancement", 2007). Where two sides are nearly
    parallel, the corners say little about that length, and a usual one prevails.
    """
    if corners.is_upright_rectangle:
        return corners.region.width, corners.region.height
    centered = corners.array - (whole.width / 2, whole.height / 2)
    matrix = homography(centered / math.hypot(whole.width, whole.height))
    logs = np.linspace(-1.5, 2, 141)
    depths = np.column_stack([np.ones((len(logs), 2)), _USUAL_FOCAL_LENGTH * np.exp(logs)])
    across, down = depths * matrix[:, 0], depths * matrix[:, 1]
    widths, heights = np.linalg.norm(across, axis=1), np.linalg.norm(down, axis=1)
    skews = (across * down).sum(axis=1) / widths / heights
    best = np.argmin((skews / _SKEW_SPREAD) ** 2 + (logs / _FOCAL_SPREAD) ** 2)
    stretch = math.sqrt(widths[best] / heights[best])
    side = math.sqrt(area(centered))
    return max(1, round(side * stretch)), max(1, round(side / stretch))


def rectified(picture: Picture, corners: Corners, short_side: int | None = None) -> Pixels:
    """Like `Picture.pixels`, for a quadrilateral. An upright rectangle gives the very same."""
    corners.require_within(picture.whole)
    box = corners.region
    if corners.is_upright_rectangle:
        return picture.pixels(short_side, box)
    size = Region(0, 0, *rectified_size(corners, picture.whole))
    limits().check_shape(size)
    scale = 1 if short_side is None else short_side / size.short_side
    width, height = round(size.width * scale), round(size.height * scale)
    # Pixels of the result for each of the photograph's, along the four sides.
    zooms = np.array([width, height, width, height]) / side_lengths(corners.array)
    reduction = _OVERSAMPLING * min(zooms.max(), 2 * scale)
    source = picture.pixels(math.ceil(box.short_side * reduction) if reduction < 1 else None, box)
    points = (corners.array - (box.x, box.y)) * source.shape[1::-1] / (box.width, box.height)
    # A warp that shrinks would alias, so it keeps the source's detail and a filter then reduces.
    fineness = np.clip(source.shape[0] / box.height / zooms.min(), 1, _FINEST_WARP)
    fine = Region(0, 0, round(width * fineness), round(height * fineness))
    straight = warped(source, points, fine.width, fine.height, exact=True)
    pixels = Raster(straight).resampled(fine, width, height)
    pixels.flags.writeable = False
    return pixels


def warped[Array: (Pixels, Matrix)](
    source: Array, points: Matrix, width: int, height: int, exact: bool = False
) -> Array:
    """What lies between four points of `source`, as a rectangle. Its outermost pixels go on.

    Interpolation is linear, or with `exact` by Lanczos, which is slower and keeps fine detail.
    """
    from brushprint.images.opencv import cv2

    # OpenCV counts from the center of the first pixel, and corners from its edge.
    to_unit = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]]) / [[width], [height], [1]]
    result = cv2.warpPerspective(
        source,
        homography(points - 0.5) @ to_unit,
        (width, height),
        flags=(cv2.INTER_LANCZOS4 if exact else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cast(Array, result)
