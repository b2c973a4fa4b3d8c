"""Picture files in, upright sRGB out."""

from brushprint.images.painted_area import find_painted_area
from brushprint.images.picture import ImageInfo, Picture, Source, open_picture
from brushprint.images.pixels import grey, resize
from brushprint.images.region import Region

__all__ = [
    "ImageInfo",
    "Picture",
    "Region",
    "Source",
    "find_painted_area",
    "grey",
    "open_picture",
    "resize",
]
