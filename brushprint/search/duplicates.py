"""Telling a reproduction of a work from a picture that only resembles it."""

from brushprint.arrays import Pixels
from brushprint.search.structure import structure_alignment, structure_of

MIN_COSINE = 0.75
"""Pictures whose embeddings are less alike are not compared."""
SAME_COSINE = 0.995
"""From here up, the embeddings alone decide."""
MIN_ALIGNMENT, _PLAIN_ALIGNMENT = 0.4, 0.5
_SAME_ALIGNMENT = 0.9
"""No copyist comes this close, but a shrunken file does, even one too small to show the surface."""


def is_reproduction(first: Pixels, second: Pixels, cosine: float) -> bool:
    """Whether the two show one work, allowing for size, colour, compression and some cropping.

    The embedding alone cannot say: two haystacks by Monet are as alike as two scans of one. Nor
    can their alignment, which a copy by another hand shares, so the surface decides.
    """
    if not MIN_COSINE <= cosine < SAME_COSINE:
        return cosine >= SAME_COSINE
    aligned = alignment(first, second)
    if not MIN_ALIGNMENT <= aligned < _SAME_ALIGNMENT:
        return aligned >= _SAME_ALIGNMENT
    from brushprint.features.local_detail.matching import Query, describe, is_plain

    if aligned >= _PLAIN_ALIGNMENT and is_plain(first) and is_plain(second):
        return True
    match = Query(first).agreement(describe(second)).match()
    return match is not None and match.relation == "same_object"


def alignment(first: Pixels, second: Pixels) -> float:
    """How well their fine structure lines up, from 0 to 1."""
    return structure_alignment(structure_of(first), structure_of(second))
