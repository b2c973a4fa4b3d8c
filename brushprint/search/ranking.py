"""The order of a query's results, which is the same whichever page is asked for.

A large index only finds candidates approximately, so more candidates can give another order. The
first results therefore always come from one short list, and all later ones from one long list.
"""

from dataclasses import dataclass

import apsw
import numpy as np

from brushprint.arrays import Indices, Vector
from brushprint.search.captions import CaptionMatches, caption_matches
from brushprint.search.header import Header
from brushprint.search.query import Query
from brushprint.search.relevance import KINDS, MatchKind, judged
from brushprint.search.vectors import nearest, read_vectors

MAX_LIMIT, MAX_OFFSET = 1000, 10_000
COUNTED = 500
"""So many results come from the short list, and matches are counted up to here."""
_SHORT_LIST, _SHORT_LIST_FOR_TEXT = 1500, 4000
"""A text's cosines differ so little that quantisation disorders them more."""
_LONG_LIST = MAX_OFFSET + 2 * MAX_LIMIT
_NO_MATCH = KINDS.index("none")


@dataclass(frozen=True)
class Result:
    id: int
    score: float
    match: MatchKind


@dataclass(frozen=True)
class Ranking:
    results: list[Result]
    matches: int | None
    """How many entries match, or None if more than `COUNTED` do."""


def ranked(database: apsw.Connection, header: Header, query: Query, count: int) -> Ranking:
    """The best `count` entries: by their kind of match, and then by their scores."""
    captions = caption_matches(database, query.text)

    def in_order(candidates: set[int]) -> tuple[Indices, Vector, Indices]:
        ids = np.array(sorted(candidates - {query.example_id}), np.int64)
        if not len(ids):
            return ids, np.empty(0), ids
        scores, kinds = judged(header, query, ids, read_vectors(database, ids.tolist()), captions)
        order = np.lexsort((-scores, kinds))
        return ids[order], scores[order], kinds[order]

    if query.text_embedding is None and query.example is None:
        short = _likeliest(database, header, query, COUNTED + 1)
    else:
        size = _SHORT_LIST if query.text_embedding is None else _SHORT_LIST_FOR_TEXT
        short = _nearest(database, header, query, captions, size)
    ids, scores, kinds = in_order(short)
    matches = int(np.count_nonzero(kinds != _NO_MATCH))
    if min(len(ids), COUNTED) < count:
        long = _nearest(database, header, query, captions, _LONG_LIST)
        long |= _likeliest(database, header, query, _LONG_LIST)
        later = in_order((short | long) - set(ids[:COUNTED].tolist()))
        ids = np.append(ids[:COUNTED], later[0])
        scores = np.append(scores[:COUNTED], later[1])
        kinds = np.append(kinds[:COUNTED], later[2])
        if matches <= COUNTED:
            kinds[matches:] = _NO_MATCH
    # Clients may sort by score, so a result's score is cut to that of the result before it.
    scores = np.minimum.accumulate(scores)
    rows = zip(*(part[:count].tolist() for part in (ids, scores, kinds)), strict=True)
    results = [Result(id, score, KINDS[kind]) for id, score, kind in rows]
    return Ranking(results, matches if matches <= COUNTED else None)


def _nearest(
    database: apsw.Connection, header: Header, query: Query, captions: CaptionMatches, count: int
) -> set[int]:
    """The `count` best by their captions, and the `count` best by their vectors."""
    merit = captions.shares + np.isin(captions.ids, captions.exact)
    captioned = captions.ids[np.argsort(-merit, kind="stable")[:count]]
    is_text = query.text_embedding is not None
    return {*captioned.tolist(), *nearest(database, query.vector(header), count, is_text)}


def _likeliest(database: apsw.Connection, header: Header, query: Query, count: int) -> set[int]:
    if query.style is None:
        return set()
    rows = database.execute(
        "SELECT id FROM likely_styles WHERE style = ? ORDER BY score DESC, id LIMIT ?",
        (header.styles.index(query.style), count),
    )
    return {row[0] for row in rows}
