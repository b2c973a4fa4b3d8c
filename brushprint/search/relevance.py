"""Scoring entries against a query, and telling real matches from the merely nearest.

The thresholds suit the built-in encoder. `benchmarks/search_matches.py` measures their errors.
"""

from typing import Literal, get_args

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector
from brushprint.names import name_key
from brushprint.search.captions import CaptionMatches, describes_something
from brushprint.search.duplicates import MIN_COSINE
from brushprint.search.header import Header
from brushprint.search.query import Query

type MatchKind = Literal["exact", "caption", "picture", "none"]
KINDS: tuple[MatchKind, ...] = get_args(MatchKind.__value__)
"""In the order in which results are listed."""

_WHOLE_CAPTION, _EXACT_NAME = 0.2, 1.0
"""Added to the text's cosine when a caption holds all of its words, and when it is the name."""
_MIN_TEXT_COSINE = 0.095
_BEHIND_THE_BEST = 0.035
"""Any portrait is close to "a bearded man", but those that show one are closer still."""
_MIN_TRAINED_STYLE, _MIN_UNTRAINED_STYLE = 1 / 3, 0.5
"""Trained styles share one probability among them, and the others each have their own."""


def judged(
    header: Header, query: Query, ids: Indices, vectors: Matrix, captions: CaptionMatches
) -> tuple[Vector, Indices]:
    """Each entry's score, and its kind of match as a place in `KINDS`. `ids` is ascending."""
    text, example = (
        _cosines(vectors[:, : header.width], part) for part in (query.text_embedding, query.example)
    )
    style: Vector = np.zeros(len(ids))
    in_style = np.ones(len(ids), bool)
    if query.style is not None:
        style = vectors[:, header.width + header.styles.index(query.style)]
        is_trained = query.style in header.trained_styles
        in_style = style >= (_MIN_TRAINED_STYLE if is_trained else _MIN_UNTRAINED_STYLE)
    alike = (example >= MIN_COSINE) | (query.example is None)

    shares, exact = np.zeros(len(ids)), np.isin(ids, captions.exact)
    _, here, there = np.intersect1d(ids, captions.ids, assume_unique=True, return_indices=True)
    shares[here] = captions.shares[there]
    parts = (text + _WHOLE_CAPTION * shares + _EXACT_NAME * exact, example, style)
    scores = np.sum([weight * part for weight, part in zip(query.weights, parts, strict=True)], 0)

    by_caption = alike & (in_style | query.style_is_from_text)
    by_picture = alike & in_style
    if query.text_embedding is not None and not _only_names_its_style(header, query):
        least = max(_MIN_TEXT_COSINE, float(text[by_picture].max(initial=0)) - _BEHIND_THE_BEST)
        by_picture &= (text >= least) & describes_something(query.text)
        by_picture &= _by_named_artist(ids, np.where(by_picture, text, -1), captions)
    kinds = np.select([by_caption & exact, by_caption & (shares == 1), by_picture], [0, 1, 2], 3)
    return scores, kinds


def _cosines(embeddings: Matrix, part: Vector | None) -> Vector:
    if part is None:
        return np.zeros(len(embeddings))
    # Not BLAS, whose rounding depends on the row's place and would reorder equal pictures.
    cosines: Vector = np.einsum("ij,j->i", embeddings, part.astype(np.float32))
    return cosines


def _by_named_artist(ids: Indices, cosines: Vector, captions: CaptionMatches) -> Mask:
    """Apples by Renoir are no match for "Cézanne apples", however alike they look.

    A word is taken for an artist's name only if the best picture is by that artist, so "church"
    still finds churches in a collection that has works by Frederic Church.
    """
    kept = np.ones(len(ids), bool)
    for theirs in captions.by_artist:
        if ids[cosines.argmax()] in theirs:
            kept &= np.isin(ids, theirs)
    return kept


def _only_names_its_style(header: Header, query: Query) -> bool:
    names = [query.style, *header.aliases.get(query.style, ())] if query.style else []
    return name_key(query.text) in map(name_key, names)
