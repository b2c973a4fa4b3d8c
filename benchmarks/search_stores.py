"""The candidates for the index's store, on the same synthetic embeddings and text queries.

pip install lancedb sqlite-vec && python -m benchmarks.search_stores
"""

import json
import subprocess
import sys
import tempfile
from resource import RUSAGE_CHILDREN, getrusage

import apsw
import apsw.sqlite_extra
import numpy as np

from benchmarks.search import TOP, make_queries, synthetic_embeddings, timed

ENTRIES, BUCKETS, PROBED, CANDIDATES = 100_000, 158, 19, 400


def vec1(vectors, folder):
    database = apsw.Connection(f"{folder}/vec1")
    apsw.sqlite_extra.load(database, "vec1")
    with database:
        database.execute("CREATE VIRTUAL TABLE v USING vec1 (vector)")
        rows = enumerate(map(bytes, vectors))
        database.executemany("INSERT INTO v (rowid, vector) VALUES (?, ?)", rows)
        options = {"nbucket": BUCKETS, "quantizer": "pq", "codesize": 96, "residual": False}
        training = "SELECT vec1_train(vector, ?) FROM v WHERE rowid < 20000"
        model = database.execute(training, (json.dumps(options),)).get
        database.execute("INSERT INTO v (cmd, arg) VALUES ('rebuild', ?)", (model,))
    options = json.dumps({"K": CANDIDATES, "nprobe": PROBED})
    search = f"SELECT rowid FROM v(?, ?) ORDER BY vec1_cos_distance(vector, ?1) LIMIT {TOP}"
    return lambda query: database.execute(search, (bytes(300 * query), options)).get


def sqlite_vec(vectors, folder):
    import sqlite_vec

    database = apsw.Connection(f"{folder}/vec0")
    database.enable_load_extension(True)
    database.load_extension(sqlite_vec.loadable_path())
    center = vectors.mean(axis=0)
    with database:
        database.execute("CREATE VIRTUAL TABLE v USING vec0 (bits bit[768])")
        rows = enumerate(map(bytes, np.packbits(vectors > center, axis=1)))
        database.executemany("INSERT INTO v (rowid, bits) VALUES (?, vec_bit(?))", rows)

    def answer(query):
        search = f"SELECT rowid FROM v WHERE bits MATCH vec_bit(?) AND k = {CANDIDATES}"
        ids = np.array(database.execute(search, (bytes(np.packbits(query > 0)),)).get)
        return ids[np.argsort(-vectors[ids] @ query)[:TOP]]

    return answer


def lancedb(vectors, folder):
    import lancedb
    import pyarrow
    from lancedb.index import IvfPq

    column = pyarrow.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    rows = pyarrow.table({"id": np.arange(len(vectors)), "vector": column})
    table = lancedb.connect(f"{folder}/lance").create_table("v", rows)
    config = IvfPq("dot", num_partitions=BUCKETS, num_sub_vectors=96, sample_rate=64)
    table.create_index("vector", config=config)

    def answer(query):
        search = (
            table.search(query).distance_type("dot").nprobes(PROBED).select(["id", "_distance"])
        )
        return search.refine_factor(CANDIDATES // TOP).limit(TOP).to_arrow()["id"].to_pylist()

    return answer


def import_seconds(modules):
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-c", f"import {modules}"], check=True)
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


def main():
    vectors = synthetic_embeddings(ENTRIES, np.random.default_rng(0))
    queries = [query.text_embedding for query in make_queries()["words"]]
    true = [set(np.argsort(-(vectors @ query))[:TOP]) for query in queries]
    stores = {vec1: "apsw.sqlite_extra", sqlite_vec: "apsw, sqlite_vec", lancedb: "lancedb"}
    for store, modules in stores.items():
        with tempfile.TemporaryDirectory() as folder:
            found, (_, cpu) = timed(store(vectors, folder), queries)
        recall = np.mean([len(set(a) & b) / TOP for a, b in zip(found, true, strict=True)])
        print(
            f"{store.__name__:12} query {cpu:5.1f} ms of CPU, recall@10 {recall:.3f}, "
            f"import {import_seconds(modules):.2f} s of CPU"
        )


if __name__ == "__main__":
    main()
