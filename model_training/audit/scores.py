"""How like each painter a picture is, had one example not been learned from.

Two linear models are fitted, whose errors differ. Ridge regression parts painters who are alike,
and a discriminant tells how far the others are. Leaving an example out of either has a closed
form, and time and memory grow with the examples and not with their square.
"""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array

from brushprint.arrays import Indices, Matrix, Vector

_RIDGE, _SHRINKAGE = 1.5, 0.5
_USUAL_WORKS = 60
"""A painter with more works than this counts for no more in all."""


class Ridge:
    """About 1 for a painter's works, and about 0 for others'.

    `units` are the examples' codes at length 1, and `classes` number their painters from 0, with
    −1 for a work by none of them.
    """

    def __init__(self, units: Matrix, classes: Indices, count: int) -> None:
        self._units, self._classes = units, classes
        sizes = np.where(classes < 0, _USUAL_WORKS, np.bincount(classes + 1)[classes + 1])
        self._weights = np.minimum(1, _USUAL_WORKS / sizes).astype(np.float32)
        rows = _with_constant(units)
        sums = _class_sums(rows, classes, count, self._weights)
        rows *= np.sqrt(self._weights)[:, None]
        self._whitening = _whitening(rows, _RIDGE)
        self._directions = sums @ self._whitening

    def scores(self, units: Matrix, without: Indices) -> Matrix:
        """Shape (pictures, painters). `without` is the example to leave out for each, or −1."""
        ours = _with_constant(units) @ self._whitening
        left = _with_constant(self._units[without]) @ self._whitening
        weights, classes = self._weights[without] * (without >= 0), self._classes[without]
        pulls = weights * _dots(ours, left) / (1 - weights * _dots(left, left))
        scores: Matrix = (ours + pulls[:, None] * left) @ self._directions.T
        scores[classes >= 0, classes[classes >= 0]] -= pulls[classes >= 0]
        return scores


class Discriminant:
    """The log-likelihood of each painter against the mean of all, with one covariance for all."""

    def __init__(self, units: Matrix, classes: Indices, count: int) -> None:
        self._units, self._classes = units, classes
        known = classes >= 0
        self.sizes = np.bincount(classes[known], minlength=count).astype(np.float32)
        means = _class_sums(units, classes, count, np.ones(len(units), np.float32))
        means /= self.sizes[:, None]
        residuals = units[known]
        residuals -= means[classes[known]]
        self._whitening = _whitening(residuals, _SHRINKAGE * len(residuals) / units.shape[1])
        self._means = np.vstack([means, means.mean(axis=0)]) @ self._whitening
        sample = residuals[:: 1 + len(residuals) // 2000] @ self._whitening
        self._spread, self._examples = _dots(sample, sample).mean(), len(residuals)

    def scores(self, units: Matrix, without: Indices) -> Matrix:
        """Shape (pictures, painters). `without` is the example to leave out for each, or −1."""
        ours, means = units @ self._whitening, self._means
        distances = _dots(ours, ours)[:, None] - 2 * ours @ means.T + _dots(means, means)
        sizes = np.tile(self.sizes, (len(units), 1))

        rows = np.flatnonzero((without >= 0) & (self._classes[without] >= 0))
        classes, ours = self._classes[without[rows]], ours[rows]
        residuals = self._units[without[rows]] @ self._whitening - means[classes]
        sizes[rows, classes] = others = self.sizes[classes] - 1
        # Without the example, its painter's mean moves, and the covariance loses its residual.
        offsets = ours - means[classes] + residuals / others[:, None]
        distances[rows, classes] = _dots(offsets, offsets)
        along = _dots(residuals, ours)[:, None] - residuals @ means.T
        along[np.arange(len(rows)), classes] = _dots(residuals, offsets)
        distances[rows] += along**2 / (others / (others + 1) - _dots(residuals, residuals))[:, None]

        # The mean of a few works lies farther from every picture than the painter's true mean.
        nearer: Matrix = distances[:, -1:] - distances[:, :-1] + self._spread / sizes
        return nearer * (self._examples / 2)


def _with_constant(units: Matrix) -> Matrix:
    return np.hstack([units, np.ones((len(units), 1), np.float32)])


def _class_sums(rows: Matrix, classes: Indices, count: int, weights: Vector) -> Matrix:
    known = np.flatnonzero(classes >= 0)
    sums: Matrix = csr_array((weights[known], (classes[known], known)), (count, len(rows))) @ rows
    return sums


def _whitening(rows: Matrix, ridge: float) -> Matrix:
    """W such that W Wᵀ is the inverse of the rows' scatter plus `ridge`."""
    identity = np.eye(rows.shape[1])
    factor = cholesky(rows.T @ rows + ridge * identity)
    whitening: Matrix = solve_triangular(factor, identity).astype(np.float32)
    return whitening


def _dots(first: Matrix, second: Matrix) -> Vector:
    dots: Vector = np.einsum("ij,ij->i", first, second)
    return dots
