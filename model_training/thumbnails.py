"""Small copies of the training pictures, for reports and for a model that is to show its works."""

from collections.abc import Sequence
from pathlib import Path

from brushprint.images import open_picture, preview_jpeg
from brushprint.parallel import map_in_order
from model_training.works import Work

_LONG_SIDE = 240


def thumbnail_of(path: Path) -> bytes:
    return preview_jpeg(open_picture(path), _LONG_SIDE)


def thumbnails_of(works: Sequence[Work], digests: Sequence[str]) -> dict[str, bytes]:
    """A JPEG of each work's picture, under the digest of its file."""
    paths = {it: work.path.absolute() for work, it in zip(works, digests, strict=True) if work.path}
    jpegs = map_in_order(thumbnail_of, list(paths.values()), "Thumbnails")
    return dict(zip(paths, jpegs, strict=True))
