"""The index's vectors: exact while they are few, and then product-quantised in buckets."""

import json
import math
from collections.abc import Sequence

import apsw
import numpy as np

from brushprint import settings
from brushprint.arrays import Matrix, Vector

EXACT_UP_TO = 20_000
_TRAINING_SAMPLE = 20_000
_NUMBERS_PER_CODE = 8
_ALWAYS_PROBED = 300_000
_PROBED_SHARE, _PROBED_SHARE_FOR_TEXT = 0.4, 0.7
"""A text lies far from every bucket, so its best pictures are spread over many."""
_EVERY_BUCKET = 1_000_000
"""vec1 reads a number below 1 as a share of the buckets, and any other as a count."""
# vec1 ranks by ‖q − x‖², which for a long q is ranking by the inner product.
_QUERY_LENGTH = 300


def joined(embedding: Vector, styles: Vector) -> Vector:
    """The embedding, the styles' scores, and zeros up to a whole number of codes."""
    zeros = np.zeros((*styles.shape[:-1], -styles.shape[-1] % _NUMBERS_PER_CODE))
    return np.concatenate([embedding, styles, zeros], axis=-1, dtype=np.float32)


def nearest(database: apsw.Connection, query: Vector, count: int, is_text: bool) -> list[int]:
    """The ids of `count` vectors, or of all, that have about the largest product with `query`."""
    long_query = (query * (_QUERY_LENGTH / np.linalg.norm(query))).astype(np.float32)
    size = database.execute("SELECT quantised_entries FROM header").get

    def probing(buckets: float) -> list[int]:
        options = json.dumps({"K": count, "nprobe": buckets})
        rows = database.execute("SELECT rowid FROM vectors(?, ?)", (long_query.tobytes(), options))
        return [row[0] for row in rows]

    if size > _ALWAYS_PROBED:
        share = _PROBED_SHARE_FOR_TEXT if is_text else _PROBED_SHARE
        found = probing(max(share, _ALWAYS_PROBED / size))
        if len(found) == count:
            return found
    return probing(_EVERY_BUCKET)


def read_vectors(database: apsw.Connection, ids: Sequence[int]) -> Matrix:
    """One row for each id, in order."""
    vectors = b"".join(vector for _, vector in _rows(database, ids))
    return np.frombuffer(vectors, np.float32).reshape(len(ids), -1)


def stored_vectors(database: apsw.Connection, ids: Sequence[int]) -> dict[int, Vector]:
    """Of those ids that the index still has."""
    return {id: np.frombuffer(vector, np.float32) for id, vector in _rows(database, ids)}


def _rows(database: apsw.Connection, ids: Sequence[int]) -> apsw.Cursor:
    # vec1's plain table of vectors is read twice as fast as the virtual one.
    return database.executemany("SELECT id, vector FROM vectors_base WHERE id = ?", zip(ids))


def quantise_if_grown(database: apsw.Connection) -> None:
    """Train the quantiser once the index is large, and again whenever it has grown fourfold."""
    with database:
        count, quantised = database.execute(
            "SELECT (SELECT count(*) FROM entries), quantised_entries FROM header"
        ).get
        if count <= max(EXACT_UP_TO, 4 * quantised):
            return
        ids = [row[0] for row in database.execute("SELECT id FROM entries")]
        chosen = np.random.default_rng(0).permutation(ids)[:_TRAINING_SAMPLE].tolist()
        options = {
            "nbucket": math.isqrt(count) // 2,
            "quantizer": "pq",
            "codesize": read_vectors(database, ids[:1]).size // _NUMBERS_PER_CODE,
            "residual": False,
        }
        database.execute("SELECT vec1_config('nthread', ?)", (settings.threads(),)).fetchall()
        quantiser = database.execute(
            "SELECT vec1_train(vector, ?) FROM json_each(?) AS chosen "
            "CROSS JOIN vectors ON vectors.rowid = chosen.value",
            (json.dumps(options), json.dumps(chosen)),
        ).get
        database.execute("INSERT INTO vectors (cmd, arg) VALUES ('rebuild', ?)", (quantiser,))
        database.execute("UPDATE header SET quantised_entries = ?", (count,))
