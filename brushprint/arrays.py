"""The arrays that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Vector = NDArray[np.floating[Any]]
type Matrix = NDArray[np.floating[Any]]
type Mask = NDArray[np.bool_]
type Indices = NDArray[np.integer[Any]]
type Codes = NDArray[np.int8]
type Pixels = NDArray[np.uint8]
"""Upright 8-bit sRGB, shape (height, width, 3), or grey, shape (height, width)."""


def unit_rows(rows: NDArray[Any]) -> Matrix:
    """Each row at length 1; a row of zeros stays as it is. Whole numbers become float32."""
    rows = rows.astype(np.result_type(rows, np.float32), copy=False)
    lengths = np.sqrt(np.einsum("...i,...i", rows, rows))[..., None]
    return np.asarray(rows / np.maximum(lengths, 1e-12))


def quantised(rows: Matrix) -> Codes:
    """The direction of a vector, or of each row, in eight bits."""
    largest = np.maximum(np.abs(rows).max(axis=-1, keepdims=True), 1e-12)
    return np.asarray(np.rint(rows * (127 / largest)), np.int8)
