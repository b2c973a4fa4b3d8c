"""Kernel ridge regression, and its values had some rows been left out."""

import numpy as np
from scipy.linalg import cholesky, lapack

from brushprint.arrays import Indices, Mask, Matrix, Vector
from brushprint.models.authentication.likeness import likeness

_BLOCK = 1024
"""Rows at a time, so that no square matrix is held twice."""


class Ridge:
    """Regression of the targets, evaluated on all rows.

    A row with a larger entry in `ridges` is fitted more loosely; an infinite one is not trained on.
    `linear` holds features that get a linear term beside the kernel.
    """

    def __init__(self, units: Matrix, linear: Matrix, ridges: Vector, targets: Vector) -> None:
        self._trained = trained = np.isfinite(ridges)
        self._places, self._targets = _places(trained), targets.astype(np.float32)
        system = _kernel(units, linear, trained, trained)
        system[np.diag_indices(len(system))] += ridges[trained]
        self._inverse = _inverted(system)
        self._outside = _kernel(units, linear, ~trained, trained)
        self._trained_weights = self._inverse @ self._targets[trained]
        self.weights = np.zeros(len(units), np.float32)
        self.weights[trained] = self._trained_weights

    def without(self, rows: Indices) -> Vector:
        """The values of these rows, had none of them been trained on."""
        inside = self._trained[rows]
        left, others = self._places[rows[inside]], self._places[rows[~inside]]
        inverse = self._inverse[left]
        errors = np.linalg.solve(inverse[:, left], self._trained_weights[left])
        values = self._targets[rows]
        values[inside] -= errors
        values[~inside] = self._outside[others] @ (self._trained_weights - errors @ inverse)
        return values


def _kernel(units: Matrix, linear: Matrix, rows: Mask, columns: Mask) -> Matrix:
    numbers, their_units, their_linear = np.flatnonzero(rows), units[columns], linear[columns]
    matrix = np.empty((len(numbers), len(their_units)), np.float32)
    for start in range(0, len(numbers), _BLOCK):
        block = numbers[start : start + _BLOCK]
        cosines = units[block] @ their_units.T
        matrix[start : start + _BLOCK] = likeness(cosines) + linear[block] @ their_linear.T
    return matrix


def _places(trained: Mask) -> Indices:
    """Each row's position among the trained rows, or else among the others."""
    return np.where(trained, np.cumsum(trained), np.cumsum(~trained)) - 1


def _inverted(positive_definite: Matrix) -> Matrix:
    """In the same memory."""
    factor = cholesky(positive_definite.T, overwrite_a=True, check_finite=False)
    inverse: Matrix = lapack.spotri(factor, overwrite_c=True)[0].T
    for start in range(0, len(inverse), _BLOCK):  # Only the lower triangle is filled.
        block = slice(start, start + _BLOCK)
        inverse[block, start:] += np.tril(inverse[start:, block], -1).T
    return inverse
