"""The paper's sections 4 and 5 as a plain NumPy loop: the slow twin of the compiled selection."""

import numpy as np
from scipy.stats import rankdata


def auc(distances, own):
    rivals = (~own).sum()
    return (rankdata(distances)[~own].sum() - rivals * (rivals + 1) / 2) / (rivals * own.sum())


def distances(training, own, columns, rows):
    scales = training[:, columns].std(axis=0, ddof=1)
    center = (training[own][:, columns] / scales).mean(axis=0)
    return np.linalg.norm(rows[:, columns] / scales - center, axis=1)


def select(rows, own, merit=auc):
    chosen = []
    for _ in range(5):
        free = [c for c in np.flatnonzero(np.ptp(rows, axis=0)) if c not in chosen]
        merits = [round(merit(distances(rows, own, [*chosen, c], rows), own), 12) for c in free]
        chosen.append(free[np.argmax(merits)])
    return chosen


def threshold(distances, own):
    distinct = np.unique(distances)
    midpoints = ((distinct[:-1] + distinct[1:]) / 2)[::-1]
    return midpoints[np.argmax(((distances < midpoints[:, None]) == own).sum(axis=1))]


def judge(rows, own, training, tested, columns=None):
    """Whether the rule, fitted to the `training` rows, is right about the `tested` one."""
    known, known_own = rows[training], own[training]
    columns = select(known, known_own) if columns is None else columns
    limit = threshold(distances(known, known_own, columns, known), known_own)
    return (distances(known, known_own, columns, rows[[tested]])[0] < limit) == own[tested]


def leave_one_out(rows, own, columns=None):
    every = np.arange(len(rows))
    return np.array([judge(rows, own, every != row, row, columns) for row in every])
