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
    def parse(cls, text: str) -> Region:
        try:
            x, y, width, height = map(int, text.split(","))
        except ValueError:
            raise PictureError(
                f"The region {text!r} is not understood. Give x,y,width,height in whole pixels."
            ) from None
        return cls(x, y, width, height)

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.width},{self.height}"

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def short_side(self) -> int:
        return min(self.width, self.height)

    @property
    def long_side(self) -> int:
        return max(self.width, self.height)

    def contains(self, part: Region) -> bool:
        """Whether `part` has pixels, and all of them lie in this region."""
        across = self.x <= part.x < part.right <= self.right
        return across and self.y <= part.y < part.bottom <= self.bottom

    def require_within(self, whole: Region) -> None:
        if not whole.contains(self):
            raise PictureError(
                f"The region {self} is empty or reaches outside the picture, which is "
                f"{whole.width}×{whole.height}. Give x,y,width,height in pixels of the upright "
                "picture, from its top left corner."
            )
