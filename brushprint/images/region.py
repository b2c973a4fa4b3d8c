"""A rectangle of the upright, full-size picture."""

from dataclasses import dataclass

from brushprint.errors import PictureError


@dataclass(frozen=True)
class Region:
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def parse(cls, text: str) -> "Region":
        try:
            x, y, width, height = map(int, text.split(","))
        except ValueError:
            raise PictureError(
                f"The region {text!r} is not understood. Give x,y,width,height in whole pixels."
            ) from None
        return cls(x, y, width, height)
