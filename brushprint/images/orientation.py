"""The eight EXIF orientations: how stored pixels are turned to stand upright."""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Pixels
from brushprint.images.region import Region


@dataclass(frozen=True)
class Orientation:
    """Mirror the stored picture as said, then transpose it as said."""

    mirror_x: bool = False
    mirror_y: bool = False
    transpose: bool = False

    @classmethod
    def from_exif(cls, code: object) -> Orientation:
        """An absent or undefined code means upright."""
        return cls(code in (2, 3, 7, 8), code in (3, 4, 6, 7), code in (5, 6, 7, 8))

    def size(self, width: int, height: int) -> tuple[int, int]:
        """The stored size of an upright one, and the reverse."""
        return (height, width) if self.transpose else (width, height)

    def stored_region(self, upright: Region, stored_width: int, stored_height: int) -> Region:
        x, y = self.size(upright.x, upright.y)
        width, height = self.size(upright.width, upright.height)
        return Region(
            stored_width - x - width if self.mirror_x else x,
            stored_height - y - height if self.mirror_y else y,
            width,
            height,
        )

    def upright(self, stored: Pixels) -> Pixels:
        # Moving whole pixels is several times faster than moving their bytes.
        cells = stored.view("V3")[:: -1 if self.mirror_y else 1, :: -1 if self.mirror_x else 1]
        return np.ascontiguousarray(cells.swapaxes(0, 1) if self.transpose else cells).view(
            np.uint8
        )
