"""Picture files in, upright sRGB out."""

from brushprint.images.failures import naming_lack_of_memory
from brushprint.images.folders import FoundPictures, find_pictures, picture_files
from brushprint.images.formats import FORMATS
from brushprint.images.limits import Limits, limits
from brushprint.images.picture import READING_REVISION, ImageInfo, Picture, Source, open_picture
from brushprint.images.pixels import grey, resize, warm_up
from brushprint.images.preview import (
    jpeg_uri,
    preview,
    preview_bytes,
    preview_jpeg,
    thumbnail_jpeg,
    to_jpeg,
)
from brushprint.images.region import Region

__all__ = [
    "FORMATS",
    "READING_REVISION",
    "FoundPictures",
    "ImageInfo",
    "Limits",
    "Picture",
    "Region",
    "Source",
    "find_pictures",
    "grey",
    "jpeg_uri",
    "limits",
    "naming_lack_of_memory",
    "open_picture",
    "picture_files",
    "preview",
    "preview_bytes",
    "preview_jpeg",
    "resize",
    "thumbnail_jpeg",
    "to_jpeg",
    "warm_up",
]
