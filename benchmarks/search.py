"""Queries on a synthetic index, beside a float32 NumPy scan of the same vectors.

    python -m benchmarks.search [--entries 1000000] [--folder DIR]

Entries are scattered around the built-in model's known works, with those works' own covariance.
Times leave out encoding the query, which both sides need. A million entries take 8 GB of disk.
"""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from brushprint.arrays import unit_rows
from brushprint.features.concepts import sigmoid
from brushprint.models.loading import load_style
from brushprint.search.captions import caption_matches
from brushprint.search.entries import LIKELY
from brushprint.search.header import header_for, read_header
from brushprint.search.index_file import reading, writing
from brushprint.search.query import Query
from brushprint.search.ranking import ranked
from brushprint.search.relevance import judged
from brushprint.search.vectors import joined, quantise_if_grown
from model_training.style.prompts import embedded, wording

QUERIES, TOP, BLOCK = 40, 10, 10_000


@cache
def known_works():
    """Their mean embedding, each one's offset from it, and a root of the offsets' covariance."""
    model = load_style()
    coder, width = model.parts["code channel"], header_for(model).width
    center, axes = coder.center[:width], coder.axes[:width].astype(np.float32)
    offsets = unit_rows(model.parts["exemplars"].works @ axes.T) * np.sqrt(1 - center @ center)
    return center, offsets, np.linalg.qr(offsets, mode="r") / np.float32(len(offsets) ** 0.5)


def synthetic_embeddings(count, random):
    center, offsets, spread = known_works()
    around = offsets[random.integers(len(offsets), size=count)]
    noise = random.standard_normal((count, len(spread)), np.float32) @ spread
    return unit_rows(center + 0.8 * around + 0.6 * noise).astype(np.float32)


def insert(database, start, vectors, styles):
    """The rows that `index_entries.add` writes, in bulk, without thumbnails or captions."""
    ids = range(start, start + len(vectors))
    database.executemany(
        "INSERT INTO entries (id, path, stamp, title, tags) VALUES (?1, ?1, '', '', '[]')", zip(ids)
    )
    rows = zip(ids, map(bytes, vectors), strict=True)
    database.executemany("INSERT INTO vectors (rowid, vector) VALUES (?, ?)", rows)
    row, style = np.nonzero(styles >= LIKELY)
    rows = zip((start + row).tolist(), style.tolist(), styles[row, style].tolist(), strict=True)
    database.executemany("INSERT INTO likely_styles VALUES (?, ?, ?)", rows)


@threadpool_limits.wrap(limits=1)
def build(folder, entries):
    model, random = load_style(), np.random.default_rng(0)
    index = folder / "index.sqlite"
    with writing(index, header_for(model)) as database, (folder / "scan").open("wb") as scan:
        database.pragma("cache_size", -200_000)
        for start in range(0, entries, BLOCK):
            embeddings = synthetic_embeddings(min(BLOCK, entries - start), random)
            trained = model.card.blend.link(3 * model.parts["prompts"].scores(embeddings))
            styles = np.hstack([trained, sigmoid(model.parts["untrained"].scores(embeddings))])
            vectors = joined(embeddings, styles)
            vectors.tofile(scan)
            with database:
                insert(database, start, vectors, styles)
        quantise_if_grown(database)


def make_queries():
    model, random = load_style(), np.random.default_rng(2)
    texts = embedded(random.choice(wording("content")["concepts"], QUERIES, False).tolist())
    examples = synthetic_embeddings(QUERIES, random)
    styles = random.choice(header_for(model).styles, QUERIES, False).tolist()
    return {
        "words": [Query(text_embedding=text) for text in texts],
        "style": [Query(style=style) for style in styles],
        "words and style": [Query("", t, None, s) for t, s in zip(texts, styles, strict=True)],
        "example": [Query(example=example) for example in examples],
        "example and style": [Query("", None, e, s) for e, s in zip(examples, styles, strict=True)],
    }


def timed(answer, queries):
    """The answers, and the median wall-clock and CPU milliseconds of a second pass."""
    answers, times = [answer(query) for query in queries], []
    for query in queries:
        started = time.perf_counter(), time.process_time()
        answer(query)
        times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
    return answers, 1000 * np.median(times, axis=0)


def by_index(folder, queries):
    def answer(query):
        with reading(folder / "index.sqlite") as database:
            ranking = ranked(database, read_header(database), query, TOP)
        return [result.id for result in ranking.results]

    return {kind: timed(answer, each) for kind, each in queries.items()}


def by_scan(folder, queries):
    with reading(folder / "index.sqlite") as database:
        header, no_captions = read_header(database), caption_matches(database, "")
    width = len(queries["style"][0].vector(header))
    vectors = np.fromfile(folder / "scan", np.float32).reshape(-1, width)

    def answer(query):
        return np.argpartition(-(vectors @ query.vector(header)), TOP)[:TOP]

    def exact(query):
        """As the index would answer if it looked at every entry: matches first, then by score."""
        scores, kinds = judged(header, query, np.arange(len(vectors)), vectors, no_captions)
        return np.lexsort((-scores, kinds))[:TOP]

    return {kind: (list(map(exact, it)), timed(answer, it)[1]) for kind, it in queries.items()}


def with_peak_megabytes(work, *arguments):
    return work(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def measure(folder, entries):
    # Each step has a fresh process, so that its peak memory is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:

        def apart(*call):
            return pool.submit(with_peak_megabytes, *call).result()

        if not (folder / "index.sqlite").exists():
            print(f"building: {apart(build, folder, entries)[1]} MB")
        queries, _ = apart(make_queries)
        ours, our_memory = apart(by_index, folder, queries)
        scan, scan_memory = apart(by_scan, folder, queries)
    print(f"{'query':18} {'index ms (CPU)':>15} {'scan ms (CPU)':>15} {'faster':>7} recall@10")
    for kind in queries:
        (found, our_times), (true, scan_times) = ours[kind], scan[kind]
        recall = np.mean([len(set(a) & set(b)) / TOP for a, b in zip(found, true, strict=True)])
        times = " ".join("{:7.1f} ({:5.1f})".format(*each) for each in (our_times, scan_times))
        print(f"{kind:18} {times} {scan_times[0] / our_times[0]:6.1f}× {recall:9.3f}")
    print(f"peak memory: index {our_memory} MB, scan {scan_memory} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--folder", type=Path, help="keep the index here, for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(arguments.folder or Path(scratch), arguments.entries)


if __name__ == "__main__":
    main()
