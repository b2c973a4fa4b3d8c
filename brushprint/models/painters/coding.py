"""From a picture to the short code by which painters are compared."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Codes, Matrix, Vector, unit_rows
from brushprint.features.extraction import Extraction
from brushprint.features.fusion_channels import EMBEDDING, REVISIONS
from brushprint.features.view import View
from brushprint.models.authentication.likeness import Projection

CHANNELS = (EMBEDDING, "early_layers", "late_layers")
SAME_WORK = 0.75
"""The cosine from which two codes are taken to show one work, or two versions of it."""
_CURVATURE = 0.3
"""Nearly linear: a narrower kernel does worse on pictures from a source that it has not seen."""


def measure(view: View, extraction: Extraction) -> Vector:
    """The `CHANNELS`, end to end."""
    channels = REVISIONS[extraction.channels]
    values = [channels[name].measure(view, extraction) for name in CHANNELS]
    return np.concatenate(values, dtype=np.float32)


def likeness(cosines: Matrix) -> Matrix:
    """1 for equal codes, and 0 for unrelated ones. It overwrites `cosines`, which may be huge."""
    cosines *= _CURVATURE
    np.expm1(cosines, out=cosines)
    cosines /= np.expm1(_CURVATURE)
    return cosines


def kernel(first: Codes, second: Codes) -> Matrix:
    """The likeness of each code in `first` to each in `second`."""
    return likeness(unit_rows(first) @ unit_rows(second).T)


@dataclass(frozen=True)
class Coder:
    """All that a worker needs to make codes."""

    extraction: Extraction
    projection: Projection

    @classmethod
    def from_arrays(cls, extraction: Extraction, arrays: Mapping[str, NDArray[Any]]) -> Coder:
        axes = arrays["space/axes"] * arrays["space/steps"][:, None]
        axes /= arrays["space/spreads"]
        return cls(extraction, Projection(arrays["space/center"], axes))

    def code(self, view: View) -> Codes:
        return self.projection.code(measure(view, self.extraction))
