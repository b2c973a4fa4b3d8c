"""Kernel ridge regression, and its values with works left out.

Leaving rows out of a ridge fit has a closed form, so one matrix inverse gives exactly the model
without any one set of rows.
"""

import numpy as np
from scipy.linalg import cholesky, lapack

from brushprint.arrays import Codes, Indices, Matrix, Vector
from brushprint.models.painters.coding import kernel


class Ridge:
    """Memory grows with the square of the rows, 4 bytes for each pair, and time with their cube."""

    def __init__(self, codes: Codes, targets: Matrix, noise: Vector) -> None:
        """A row with more `noise` counts for less."""
        self._targets = targets
        system = kernel(codes, codes)
        system[np.diag_indices(len(codes))] += noise
        factor = cholesky(system.T, lower=True, overwrite_a=True, check_finite=False)
        # The inverse is root @ root.T. Only small blocks of it are wanted, so it is never formed.
        self._root = lapack.strtri(factor, lower=True, overwrite_c=True)[0].T
        self.weights: Matrix = self._root @ (self._root.T @ targets.astype(np.float32))

    def without(self, rows: Indices) -> Matrix:
        """The values of these rows, had none of them been trained on."""
        root = self._root[rows]
        values: Matrix = self._targets[rows] - np.linalg.solve(root @ root.T, self.weights[rows])
        return values

    def held_out(self, groups: Indices) -> Matrix:
        """Each row's values, had its group not been trained on."""
        values, order = np.empty_like(self._targets), np.argsort(groups, kind="stable")
        for rows in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1):
            values[rows] = self.without(rows)
        return values
