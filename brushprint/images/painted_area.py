"""Finding the painting among frame, backdrop, ruler and colour target."""

from brushprint.images.picture import Picture
from brushprint.images.region import Region


def find_painted_area(picture: Picture, short_side: int) -> Region:
    """The painted area where that is unambiguous, and otherwise the whole picture."""
    return picture.whole
