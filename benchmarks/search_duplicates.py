"""How `search --duplicates` grows, and how many copies it proposes, on synthetic embeddings.

    python -m benchmarks.search_duplicates [ENTRIES...]

Each index holds 300 copies at each of several cosines. There are no pictures, so this leaves out
the comparison of thumbnails.
"""

import argparse
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.search import insert, synthetic_embeddings
from brushprint.arrays import unit_rows
from brushprint.models.loading import load_style
from brushprint.search import same_works
from brushprint.search.comparing import Comparer
from brushprint.search.header import header_for
from brushprint.search.index_file import writing

COSINES, COPIES = (0.85, 0.9, 0.95), 300


def with_copies(entries):
    """Among the first rows, each odd one is a copy of the row before."""
    random = np.random.default_rng(0)
    embeddings = synthetic_embeddings(entries, random)
    cosines = np.repeat(COSINES, COPIES)[:, None]
    works = embeddings[: 2 * len(cosines) : 2]
    change = np.subtract(*(synthetic_embeddings(len(works), random) for _ in range(2)))
    change = unit_rows(change - np.sum(change * works, axis=1, keepdims=True) * works)
    embeddings[1 : 2 * len(works) : 2] = cosines * works + np.sqrt(1 - cosines**2) * change
    return embeddings


def is_planted(comparer, first, second, cosine):
    return first % 2 == 0 and first + 1 == second < 2 * COPIES * len(COSINES)


def measure(index, entries):
    with writing(index, header_for(load_style())) as database, database:
        insert(database, 0, with_copies(entries), np.zeros((entries, 0)))
    started = time.process_time()
    with patch.object(Comparer, "shows_one_work", is_planted):
        found = [first // 2 // COPIES for first, _ in same_works.same_works(index)]
    shares = (f"{found.count(at) / COPIES:.3f} at {cosine}" for at, cosine in enumerate(COSINES))
    print(f"{entries:9,} entries: {time.process_time() - started:5.1f} s of CPU; found", *shares)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("entries", nargs="*", type=int, default=[5000, 50_000])
    for entries in parser.parse_args().entries:
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch, "index"), entries)


if __name__ == "__main__":
    main()
