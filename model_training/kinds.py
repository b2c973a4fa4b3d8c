"""What each work is to one artist: their own, or one of three kinds of rival."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from brushprint.errors import DataError
from brushprint.models.authentication.work_kinds import (
    IMITATIONS,
    OTHER_ART,
    OTHER_PAINTERS,
    OWN_WORKS,
)
from brushprint.names import Match, match_name, same_painter, slug
from model_training.works import THE_ARTIST, Work

__all__ = [
    "IMITATIONS",
    "OTHER_ART",
    "OTHER_PAINTERS",
    "OWN_WORKS",
    "Kinds",
    "find_artist",
    "kinds_of",
]

type Kinds = NDArray[np.str_]
_ARTISTS_LISTED = 30


def find_artist(works: Sequence[Work], artist: str) -> str:
    """The artist's name as the data most often spells it, if it has the very words given."""
    names = Counter(work.artist for work in works if work.artist)
    own = [name for name, _ in names.most_common() if same_painter(name, artist)]
    if own:
        return next((name for name in own if slug(name) == slug(artist)), artist)
    if not names:
        raise DataError(
            "The data names no artist. Give a list with an `artist` column, "
            "or a folder with one subfolder for each artist."
        )
    nearest = get_close_matches(artist, names, _ARTISTS_LISTED, cutoff=0)
    found = ", ".join(f"{name[:100]} ({names[name]})" for name in nearest)
    more = f" and {len(names) - len(nearest)} more" if len(names) > len(nearest) else ""
    raise DataError(f"No work is by {artist!r}. Name one of the artists found: {found}{more}.")


def kinds_of(works: Sequence[Work], artist: str) -> Kinds:
    """The kind of each work. An imitation of someone else is unrelated art.

    Names that leave a doubt count as others': `settle_attributions` deals with them first.
    """
    find_artist(works, artist)
    match = cache(partial(match_name, artist=artist))

    def kind(work: Work) -> str:
        if work.artist:
            return OWN_WORKS if match(work.artist) is Match.SAME else OTHER_PAINTERS
        imitated = match(work.imitates) in (Match.SAME, Match.ASSOCIATED)
        return IMITATIONS if imitated or work.imitates == THE_ARTIST else OTHER_ART

    return np.array([kind(work) for work in works])
