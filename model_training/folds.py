"""Validation splits that keep the rows of one group on one side."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from brushprint.arrays import Indices, Mask


def group_numbers(groups: ArrayLike, digests: Sequence[str] = ()) -> Indices:
    """Number the groups from 0, joining any that hold the very same file."""
    numbers = _numbered(groups)
    if not digests:
        return numbers
    rows = len(numbers)
    links = coo_array((np.ones(rows), (numbers, rows + _numbered(digests))), (2 * rows, 2 * rows))
    return _numbered(connected_components(links, directed=False)[1][numbers])


def grouped_folds(labels: ArrayLike, groups: ArrayLike, count: int, seed: int) -> Indices:
    """A fold number for each row, with each label spread as evenly as the groups allow.

    There are fewer than `count` folds only if there are fewer groups.
    """
    label, group = _numbered(labels), _numbered(groups)
    shares = np.zeros((group.max() + 1, label.max() + 1))
    np.add.at(shares, (group, label), 1)
    sizes = shares.sum(axis=1)
    shares /= shares.sum(axis=0)

    shuffled = np.random.default_rng(seed).permutation(len(shares))
    held, rows_held = np.zeros((count, shares.shape[1])), np.zeros(count)
    fold_of_group = np.empty(len(shares), int)
    for each in shuffled[np.argsort(-shares[shuffled].max(axis=1), kind="stable")]:
        fold = np.lexsort((rows_held, (held @ shares[each]).round(12)))[0]
        fold_of_group[each] = fold
        held[fold] += shares[each]
        rows_held[fold] += sizes[each]
    return fold_of_group[group]


def splits(folds: Indices) -> Iterator[tuple[Mask, Mask]]:
    """The training rows and the test rows of each fold."""
    for fold in np.unique(folds):
        yield folds != fold, folds == fold


def _numbered(values: ArrayLike) -> Indices:
    return np.unique(np.asarray(values), return_inverse=True)[1]
