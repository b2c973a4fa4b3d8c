"""Every row's nearest rows, in time n log n, by a forest of random projection trees."""

import math
from collections.abc import Iterator

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix

_TREES, _LEAF = 32, 256
_SAMPLE = 32
"""The rows that choose a split's direction."""


def near_pairs(rows: Matrix, count: int, wanted: Mask | None = None) -> Indices:
    """Each unit row, or each wanted one, paired with about its `count` nearest rows.

    Shape (pairs, 2), lower row first.
    """
    wanted = np.ones(len(rows), bool) if wanted is None else wanted
    own = np.arange(len(rows))[:, None]
    nearest = np.repeat(own, count, axis=1)
    cosines = np.full(nearest.shape, -np.inf, np.float32)
    random = np.random.default_rng(0)
    for _ in range(_TREES if len(rows) > _LEAF else 1):
        for leaf in _leaves(rows, wanted, random):
            at = leaf[wanted[leaf]]
            nearest[at], cosines[at] = _improved(rows, at, leaf, nearest[at], cosines[at])
    pairs = np.stack([np.minimum(own, nearest), np.maximum(own, nearest)], axis=-1)
    return np.unique(pairs[np.isfinite(cosines)], axis=0)


def _leaves(rows: Matrix, wanted: Mask, random: np.random.Generator) -> Iterator[Indices]:
    """Those of one tree's groups of nearby rows that hold a wanted row, each ascending."""
    waiting = [np.arange(len(rows))]
    while waiting:
        members = waiting.pop()
        if not wanted[members].any():
            continue
        if len(members) <= _LEAF:
            yield np.sort(members)
            continue
        # A direction in which the rows spread widely seldom parts two that are close.
        sample = rows[random.choice(members, _SAMPLE)]
        sample -= sample.mean(axis=0)
        direction = sample.T @ (sample @ sample[0])
        # Not in the middle: every leaf is then nearly full, so a row costs the same in any index.
        leaves = math.ceil(len(members) / _LEAF)
        cut = len(members) * (leaves // 2) // leaves
        waiting += np.split(members[np.argpartition(rows[members] @ direction, cut)], [cut])


def _improved(
    rows: Matrix, at: Indices, leaf: Indices, nearest: Indices, cosines: Matrix
) -> tuple[Indices, Matrix]:
    """For the rows `at`, the best of their neighbours so far and of the leaf, with cosines."""
    within = rows[at] @ rows[leaf].T
    within[np.arange(len(at)), np.searchsorted(leaf, at)] = -np.inf
    places = np.searchsorted(leaf, nearest).clip(max=len(leaf) - 1)
    met_again = leaf[places] == nearest
    cosines = np.hstack([np.where(met_again, -np.inf, cosines), within])
    others = np.hstack([nearest, np.broadcast_to(leaf, within.shape)])
    best = np.argpartition(-cosines, nearest.shape[1] - 1)[:, : nearest.shape[1]]
    return np.take_along_axis(others, best, 1), np.take_along_axis(cosines, best, 1)
