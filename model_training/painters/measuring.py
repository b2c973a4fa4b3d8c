"""The channels of training pictures."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from brushprint.arrays import Indices, Matrix
from brushprint.features.extraction import Extraction
from brushprint.features.fusion_channels import SMALLEST_SIDE
from brushprint.features.view import View, view_of
from brushprint.models.painters.coding import CHANNELS, measure
from model_training.feature_cache import Arrays, extract_all
from model_training.works import Work


def measure_works(
    works: Sequence[Work], extraction: Extraction
) -> tuple[list[str], Matrix, Indices]:
    """Each picture's digest, its channels as the service would measure them, and its short side."""
    paths, work = [it.path for it in works if it.path], partial(_measure_file, extraction)
    digests, found = extract_all(paths, work, ["painters", extraction, CHANNELS], "Measuring")
    values, sides = (np.array([each[name] for each in found]) for name in ("values", "side"))
    return digests, values, sides


def _measure_file(extraction: Extraction, path: Path) -> Arrays:
    view = view_of(path)
    View(view.picture, view.picture.whole).require_judgeable(SMALLEST_SIDE)
    side = min(view.picture.info.width, view.picture.info.height)
    return {"values": measure(view, extraction), "side": np.array(side)}
