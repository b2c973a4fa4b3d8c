"""Grouping an index's entries by the work that they show.

The index is read a block at a time, and never held open, so that it can be updated meanwhile.
"""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from brushprint.arrays import Indices, Matrix, Vector, unit_rows
from brushprint.blas import one_thread_in_every_blas
from brushprint.search.comparing import Comparer
from brushprint.search.duplicates import MIN_COSINE
from brushprint.search.header import read_header
from brushprint.search.index_file import reading
from brushprint.search.neighbours import near_pairs
from brushprint.search.vectors import stored_vectors

_NEIGHBOURS = 8
"""How many of a work's nearest others are examined as reproductions of it."""
_COMPONENTS, _SAMPLE = 128, 4096
_BLOCK = 1024


def same_works(index: Path) -> list[list[int]]:
    """The ids of each work that has several entries, ascending. A copy of a copy is the work."""
    # One thread, as the matrices are too small to share out.
    with one_thread_in_every_blas(), tempfile.TemporaryFile() as scratch:
        works = _works(index, Comparer(index, scratch), *_sketches(index))
    return sorted(sorted(work) for work in works.subsets() if len(work) > 1)


def _works(index: Path, comparer: Comparer, ids: Indices, sketches: Matrix) -> DisjointSet:
    works = DisjointSet(ids.tolist())
    examined = np.empty(0, np.int64)
    wanted = np.ones(len(ids), bool)
    while len(ids) > 1 and wanted.any():
        rows = near_pairs(sketches, _NEIGHBOURS, wanted)
        pairs = ids[rows]
        keys = pairs[:, 0] << 32 | pairs[:, 1]
        for block in _blocks(pairs[~np.isin(keys, examined)]):
            _join_reproductions(index, comparer, block, works)
        examined = np.union1d(examined, keys)
        # Many copies are each other's only neighbours. One stands for them in the next round,
        # which looks again only around the works that have met few others.
        roots = np.array([works[id] for id in ids.tolist()])
        _, firsts, work_of = np.unique(roots, return_index=True, return_inverse=True)
        if len(firsts) == len(ids):
            break
        crowded = _others_met(work_of[rows], len(firsts)) <= _NEIGHBOURS // 2
        crowded &= np.bincount(work_of, wanted) > 0
        order = np.argsort(firsts)
        ids, sketches, wanted = ids[firsts[order]], sketches[firsts[order]], crowded[order]
    return works


def _others_met(pairs: Indices, works: int) -> Indices:
    """For each work, how many others it is paired with."""
    lower, higher = np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1).T
    distinct = np.unique(lower * works + higher)
    return np.bincount(np.concatenate(np.divmod(distinct, works)), minlength=works)


def _sketches(index: Path) -> tuple[Indices, Matrix]:
    """The ids, and their embeddings' principal components as unit rows, to save time and memory."""
    with reading(index) as database:
        ids = np.array(database.execute("SELECT id FROM entries ORDER BY id").fetchall()).ravel()
    chosen = np.random.default_rng(0).permutation(ids)[:_SAMPLE]
    sample = np.array(list(_embeddings(index, chosen.tolist()).values()))
    if len(sample) < 2:
        return ids[:0], sample
    center = sample.mean(axis=0)
    sample -= center
    variances, axes = np.linalg.eigh(sample.T @ sample / len(sample))
    # Half whitened: the widest components tell genre and style, which different works share.
    axes = axes[:, -_COMPONENTS:] / (variances[-_COMPONENTS:] + 1e-6) ** 0.25
    kept, blocks = [], []
    for block in _blocks(ids):
        if embeddings := _embeddings(index, block.tolist()):
            kept += list(embeddings)
            blocks.append(unit_rows((np.array(list(embeddings.values())) - center) @ axes))
    return np.array(kept), np.vstack(blocks)


def _join_reproductions(
    index: Path, comparer: Comparer, pairs: Indices, works: DisjointSet
) -> None:
    embeddings = _embeddings(index, np.unique(pairs).tolist())
    alike = [
        (cosine, first, second)
        for first, second in pairs.tolist()
        if first in embeddings
        and second in embeddings
        and (cosine := float(embeddings[first] @ embeddings[second])) >= MIN_COSINE
    ]
    for cosine, first, second in sorted(alike, reverse=True):
        if not works.connected(first, second) and comparer.shows_one_work(first, second, cosine):
            works.merge(first, second)


def _embeddings(index: Path, ids: Sequence[int]) -> dict[int, Vector]:
    """Of those entries that have not been removed since the ids were read."""
    with reading(index) as database:
        width = read_header(database).width
        return {id: vector[:width] for id, vector in stored_vectors(database, ids).items()}


def _blocks(rows: Indices) -> Iterator[Indices]:
    return (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK))
