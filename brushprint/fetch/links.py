"""Where a picture is on the web, and what its source says of it."""

import re
from dataclasses import dataclass


def is_web_address(text: str) -> bool:
    return bool(re.match(r"https?://[^/?#\s]", text))


@dataclass(frozen=True)
class Link:
    """A picture on the web. It is never taken for a path, and its URLs may hold credentials."""

    url: str
    service: str = ""
    """The base URI of its IIIF image service."""
    unlabelled_choice: bool = False
    """It is one of several exposures, and no label says that it shows visible light."""

    @property
    def info_url(self) -> str:
        return f"{self.service.removesuffix('/info.json').rstrip('/')}/info.json"


@dataclass(frozen=True)
class Canvas:
    """A IIIF canvas, and the part of it that the picture covers, in the canvas's own units.

    The size is 0 where the manifest gives none.
    """

    id: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Caption:
    id: str
    title: str = ""
    object_number: str = ""
    canvas: Canvas | None = None
    attributed_to: str = ""
