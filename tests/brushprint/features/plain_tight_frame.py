"""The paper's section 3 in SciPy: the slow twin of the compiled kernel."""

import numpy as np
from scipy.signal import convolve2d

from brushprint.features.tight_frame import FILTERS


def plain_statistics(matrices):
    columns = []
    for matrix in matrices:
        mean, deviation = matrix.mean(), matrix.std(ddof=1)
        # The 1e-9 only keeps rounding from breaking a tie.
        columns.append((mean, deviation, np.mean(abs(matrix - mean) > deviation + 1e-9)))
    return np.transpose(columns).ravel()


def scipy_twin(plane, mode="same"):
    return plain_statistics(convolve2d(plane, kernel, mode) for kernel in FILTERS)


def two_level_twin(plane):
    low_pass, *first_level = (convolve2d(plane, kernel, "same") for kernel in FILTERS)
    spread = np.zeros((18, 5, 5))
    spread[:, ::2, ::2] = FILTERS
    return plain_statistics(first_level + [convolve2d(low_pass, k, "same") for k in spread])
