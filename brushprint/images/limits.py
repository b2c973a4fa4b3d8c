"""How large a picture may be."""

from dataclasses import dataclass

from brushprint.errors import PictureError, PictureTooLargeError
from brushprint.images.region import Region
from brushprint.settings import whole_number


@dataclass(frozen=True)
class Limits:
    max_bytes: int
    max_pixels: int
    max_aspect_ratio: int = 50
    """A working copy has a fixed short side, so this is what bounds its size."""

    def check_bytes(self, size: int) -> None:
        if size > self.max_bytes:
            raise PictureTooLargeError(
                f"The file is larger than the limit of {self.max_bytes:,} bytes. "
                "Send a smaller copy, or raise BRUSHPRINT_MAX_BYTES."
            )

    def check_pixels(self, width: int, height: int) -> None:
        if width * height > self.max_pixels:
            raise PictureTooLargeError(
                f"The picture is {width}×{height}, past the limit of {self.max_pixels:,} pixels. "
                "Send a smaller copy, or raise BRUSHPRINT_MAX_PIXELS."
            )

    def check_shape(self, region: Region) -> None:
        if region.long_side > region.short_side * self.max_aspect_ratio:
            raise PictureError(
                f"An area of {region.width}×{region.height} is more than {self.max_aspect_ratio} "
                "times as long as it is wide. Give a region that is less narrow."
            )


def limits() -> Limits:
    return Limits(
        max_bytes=whole_number("BRUSHPRINT_MAX_BYTES", 2 * 1024**3),
        max_pixels=whole_number("BRUSHPRINT_MAX_PIXELS", 500_000_000),
    )
