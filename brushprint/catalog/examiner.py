"""What a command does with each picture of a catalogue, once the picture is at hand."""

from dataclasses import dataclass
from typing import Protocol

from brushprint.catalog.folder.progress import OfPicture, Progress
from brushprint.features.extraction import FORMAT_1
from brushprint.features.view import View, view_of
from brushprint.images import thumbnail_jpeg
from brushprint.images.corners import Corners

THUMBNAIL_SIDE = 320


@dataclass(frozen=True)
class Examined[Found: OfPicture]:
    found: Found
    thumbnail: bytes
    taken_over: bool = False
    """Whether an earlier run's finding was kept."""
    style_model: str = ""


class Examiner[Found: OfPicture](Protocol):
    """To work on a cluster, it must survive pickling."""

    @property
    def working_size(self) -> int | None:
        """The short side that it wants from an image server; None for the full size."""

    def has_made(self, earlier: Progress[Found]) -> bool:
        """Whether it would find the same in the same pixels."""

    def examine(self, view: View, earlier: Progress[Found] | None) -> Examined[Found]: ...


def thumbnail_of(view: View, corners: Corners) -> bytes:
    # Stored thumbnails are compared with new ones, so these follow no model's extraction.
    return thumbnail_jpeg(view_of(view, corners).pixels_for(FORMAT_1), THUMBNAIL_SIDE)
