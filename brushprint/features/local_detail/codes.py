"""The codes that are kept of each known work: under 5 kB, and no picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from brushprint.errors import ModelError

REVISION = 1
"""Models keep codes without their pictures, so codes made in any other way need a new one."""
KEYPOINTS, KEYPOINT_BITS = 192, 128
GRAIN_SIDE, LAYOUT_SIDE = 64, 28

type Bytes = NDArray[np.uint8]
type Relation = Literal["same_object", "same_composition"]

_PREFIX = "local_detail."
_RECORD = np.dtype(
    [
        ("aspect", np.float32),
        ("places", np.uint8, (KEYPOINTS, 2)),
        ("signs", np.uint8, (KEYPOINTS, KEYPOINT_BITS // 8)),
        ("grain", np.uint8, (GRAIN_SIDE, GRAIN_SIDE // 8)),
        ("layout", np.uint8, (LAYOUT_SIDE, LAYOUT_SIDE)),
    ]
)


@dataclass(frozen=True)
class LocalDetail:
    aspect: float
    """The picture's width over its height."""
    places: Bytes
    """Each keypoint's x and y. A picture with too few keypoints leaves rows of zeros."""
    signs: Bytes
    """Each keypoint's packed description."""
    grain: Bytes
    """Packed bits: whether the picture is lighter than its surroundings, at scattered pixels."""
    layout: Bytes
    """Two directions for each cell of a coarse grid, in four bits each."""


def pack(details: Iterable[LocalDetail]) -> dict[str, NDArray[Any]]:
    """Arrays with a row for each work, under names that can stand beside a model's others."""
    names = [field.name for field in fields(LocalDetail)]
    rows = np.array([tuple(getattr(detail, name) for name in names) for detail in details], _RECORD)
    arrays = {_PREFIX + name: np.ascontiguousarray(rows[name]) for name in names}
    return arrays | {_PREFIX + "revision": np.full(len(rows), REVISION, np.uint8)}


def unpack(arrays: Mapping[str, NDArray[Any]], row: int) -> LocalDetail:
    """One work's codes out of what `pack` made, with nothing copied."""
    revision = int(arrays[_PREFIX + "revision"][row])
    if revision != REVISION:
        raise ModelError(
            f"The known works' codes are of revision {revision}, and this version of Brushprint "
            f"reads revision {REVISION}. Upgrade Brushprint."
        )
    return LocalDetail(
        **{field.name: arrays[_PREFIX + field.name][row] for field in fields(LocalDetail)}
    )
