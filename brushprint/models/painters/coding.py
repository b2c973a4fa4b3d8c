"""From a picture to the short code by which painters are compared."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Matrix, Vector, unit_rows
from brushprint.features.extraction import Extraction
from brushprint.features.fusion_channels import REVISIONS
from brushprint.features.view import View
from brushprint.models.authentication.likeness import Codes, Projection, likeness


def measure(view: View, extraction: Extraction) -> Vector:
    """The channels, end to end."""
    channels = REVISIONS[extraction.channels].values()
    return np.concatenate([it.measure(view, extraction) for it in channels], dtype=np.float32)


def kernel(first: Codes, second: Codes) -> Matrix:
    """The likeness of each code in `first` to each in `second`, up to 1."""
    return likeness(unit_rows(first) @ unit_rows(second).T)


@dataclass(frozen=True)
class Coder:
    """Small beside its model, and all that a worker needs to make codes."""

    extraction: Extraction
    projection: Projection

    @classmethod
    def from_arrays(cls, extraction: Extraction, arrays: Mapping[str, NDArray[Any]]) -> "Coder":
        return cls(extraction, Projection(arrays["center"], arrays["axes"].astype(np.float32)))

    def code(self, view: View) -> Codes:
        return self.projection.code(measure(view, self.extraction))
