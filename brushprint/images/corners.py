"""A quadrilateral of the upright, full-size picture: a flat work seen from any side."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Matrix
from brushprint.errors import PictureError
from brushprint.images.region import Region

type Point = tuple[int, int]

_REMEDY = (
    "Give x1,y1,x2,y2,x3,y3,x4,y4 in pixels of the upright picture, clockwise from the work's top "
    "left corner."
)
_FARTHEST = 2**31
"""Beyond any picture, and small enough for exact arithmetic."""


@dataclass(frozen=True)
class Corners:
    """Four points, clockwise from the top left. They lie between pixels, like a region's sides."""

    points: tuple[Point, Point, Point, Point]

    def __post_init__(self) -> None:
        sides = np.roll(self.array, -1, axis=0) - self.array
        following = np.roll(sides, -1, axis=0)
        turns = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
        if (turns == 0).any():
            raise PictureError(f"Three of the corners {self} lie on one line. {_REMEDY}")
        if right_turns_missing := int((turns < 0).sum()):
            fault = {2: "make sides that cross", 4: "run counter-clockwise"}.get(
                right_turns_missing, "make a concave shape"
            )
            raise PictureError(f"The corners {self} {fault}. {_REMEDY}")

    @classmethod
    def parse(cls, text: str) -> Corners:
        try:
            numbers = [float(number) for number in text.split(",")]
            return cls.at(zip(numbers[::2], numbers[1::2], strict=True))
        except ValueError:
            raise PictureError(f"The corners {text!r} are not understood. {_REMEDY}") from None

    @classmethod
    def at(cls, points: Iterable[Iterable[float]]) -> Corners:
        """From four pairs of x and y, such as the JSON form, rounded to whole pixels."""
        try:
            first, second, third, fourth = ((round(x), round(y)) for x, y in points)
        except ValueError, TypeError, OverflowError:
            raise PictureError(f"The corners are not four pairs of numbers. {_REMEDY}") from None
        if max(map(abs, (*first, *second, *third, *fourth))) > _FARTHEST:
            raise PictureError(f"The corners reach outside the picture. {_REMEDY}")
        return cls((first, second, third, fourth))

    @classmethod
    def of(cls, region: Region) -> Corners:
        if region.short_side <= 0:
            raise PictureError(f"The region {region} is empty. Give a width and a height above 0.")
        left, top, right, bottom = region.x, region.y, region.right, region.bottom
        return cls.at([(left, top), (right, top), (right, bottom), (left, bottom)])

    def __str__(self) -> str:
        return ",".join(f"{x},{y}" for x, y in self.points)

    def as_json(self) -> list[list[int]]:
        return [list(point) for point in self.points]

    @property
    def array(self) -> Matrix:
        """Shape (4, 2)."""
        return np.array(self.points, np.float64)

    @property
    def region(self) -> Region:
        """The upright rectangle around the corners."""
        xs, ys = zip(*self.points, strict=True)
        return Region(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def is_upright_rectangle(self) -> bool:
        return self == Corners.of(self.region)

    def require_within(self, whole: Region) -> None:
        if not whole.contains(self.region):
            raise PictureError(
                f"The corners {self} reach outside the picture, which is "
                f"{whole.width}×{whole.height}. {_REMEDY}"
            )
