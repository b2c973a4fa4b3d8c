"""From works to their table of tight-frame features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from brushprint.arrays import Matrix, Pixels
from brushprint.features import tight_frame
from brushprint.features.local_detail import codes
from brushprint.features.local_detail.matching import describe
from brushprint.features.view import View
from brushprint.models.authentication.paper import PaperExtraction, whole_view
from model_training.feature_cache import Arrays, extract_all
from model_training.works import Work

_DETAIL_SIDE = 448


@dataclass(frozen=True)
class Measurements:
    rows: Matrix
    digests: list[str]
    """Of the picture files; a table's row has none."""
    two_level_rows: Matrix | None
    short_sides: list[int] | None
    """This and `two_level_rows` are known only if every work is a picture."""
    details: Arrays
    """The local detail of each distinct file, by which evaluation knows other photographs of it."""


def measure(works: Sequence[Work], extraction: PaperExtraction) -> Measurements:
    paths = [work.path for work in works if work.path]
    settings = ["tight frame", extraction, codes.REVISION]
    digests, found = extract_all(paths, partial(_measure, extraction), settings, "Features")
    pictures = (each["one_level"] for each in found)
    rows = np.array([work.features or next(pictures) for work in works])
    distinct = dict(zip(digests, found, strict=True)).values()
    details = codes.pack(codes.unpack(each, 0) for each in distinct) if paths else {}
    if len(paths) < len(works):
        return Measurements(rows, digests, None, None, details)
    two_level_rows = np.array([each["two_levels"] for each in found])
    short_sides = [int(each["short_side"]) for each in found]
    return Measurements(rows, digests, two_level_rows, short_sides, details)


def detail_pixels(view: View) -> Pixels:
    """The whole picture: the method has no encoder to find a frame with."""
    return view.picture.pixels(_DETAIL_SIDE)


def _measure(extraction: PaperExtraction, path: Path) -> dict[str, ArrayLike]:
    view = whole_view(path)
    plane = extraction.plane(view)
    return {
        "one_level": tight_frame.statistics(plane),
        "two_levels": tight_frame.two_level_statistics(plane),
        "short_side": view.region.short_side,
        **codes.pack([describe(detail_pixels(view))]),
    }
