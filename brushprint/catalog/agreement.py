"""Whether a verdict bears out the catalogue's own attribution."""

import re
from functools import lru_cache
from typing import Literal

from brushprint.bylines import is_empty_cell, makers_in
from brushprint.catalog.assessment import Assessment
from brushprint.catalog.subject import Subject
from brushprint.names import Match, match_name, name_key

type Agreement = Literal["agrees", "disagrees", ""]
"""Empty where the catalogue does not say whether the work is the artist's."""


def agreement(subject: Subject, assessment: Assessment) -> Agreement:
    claimed = _is_given_to(assessment.artist, subject.attributed_to)
    if claimed is None:
        return ""
    return "agrees" if claimed == (assessment.verdict == "consistent") else "disagrees"


def doubt_order(subject: Subject, assessment: Assessment) -> tuple[int, float]:
    """Sorts the most doubtful first. A Monet that is unlike van Gogh is in no doubt at all."""
    distance, is_like = assessment.distance, assessment.verdict == "consistent"
    match agreement(subject, assessment), is_like:
        case "disagrees", False:
            return 0, -distance
        case "disagrees", True:
            return 1, distance
        case "", False:
            return 2, -distance
        case _, True:
            return 3, -distance
        case _:
            return 4, distance


@lru_cache(maxsize=4096)
def _is_given_to(artist: str, attribution: str) -> bool | None:
    """None if it cannot be told, as from a namesake, a record's number or another script."""
    worded = (part for part in makers_in(attribution) if any(map(str.isalpha, part)))
    names = [name for name in worded if not is_empty_cell(name)]
    matches = {match_name(name, artist) for name in names}
    if matches & {Match.SAME, Match.ATTRIBUTED}:
        return True
    is_legible = all(_is_latin(name) == _is_latin(artist) and "://" not in name for name in names)
    return False if names and is_legible and Match.AMBIGUOUS not in matches else None


def _is_latin(name: str) -> bool:
    return bool(re.search("[a-z]", name_key(name)))
