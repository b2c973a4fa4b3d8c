"""Kernel ridge regression of who painted each work, and its scores with works left out.

Leaving rows out of a ridge fit has a closed form, so one matrix inverse gives exactly the model
without any one group of rows.
"""

import numpy as np
from scipy.linalg import cholesky, lapack

from brushprint.arrays import Indices, Matrix
from brushprint.models.authentication.likeness import Codes
from brushprint.models.painters.coding import kernel

_RIDGE = 0.1
_USUAL_WORKS = 60
"""A painter with more works than this counts for no more in all."""


class Ridge:
    """A score for each painter: about 1 for their works, and about 0 for others'.

    `painters` numbers each row's painter from 0, with −1 for a work by none of them. Memory grows
    with the square of the rows, 4 bytes for each pair, and time with their cube.
    """

    def __init__(self, codes: Codes, painters: Indices) -> None:
        self._codes = codes
        self._targets = (painters[:, None] == np.arange(painters.max() + 1)).astype(np.float32)
        works = np.where(painters < 0, 0, np.bincount(painters + 1)[painters + 1])
        system = kernel(codes, codes)
        system[np.diag_indices(len(codes))] += _RIDGE * np.maximum(1, works / _USUAL_WORKS)
        factor = cholesky(system.T, overwrite_a=True, check_finite=False)
        # The inverse is root @ root.T. Only small blocks of it are wanted, so it is never formed.
        self._root = lapack.strtri(factor, overwrite_c=True)[0]
        self.weights: Matrix = self._root @ (self._root.T @ self._targets)

    def scores(self, codes: Codes) -> Matrix:
        """Of new pictures; shape (pictures, painters)."""
        scores: Matrix = kernel(codes, self._codes) @ self.weights
        return scores

    def without(self, rows: Indices) -> Matrix:
        """The scores of these rows, had none of them been trained on."""
        root = self._root[rows]
        scores: Matrix = self._targets[rows] - np.linalg.solve(root @ root.T, self.weights[rows])
        return scores

    def held_out(self, groups: Indices) -> Matrix:
        """Each row's scores, had its group not been trained on."""
        scores, order = np.empty_like(self._targets), np.argsort(groups, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
            scores[rows] = self.without(rows)
        return scores
