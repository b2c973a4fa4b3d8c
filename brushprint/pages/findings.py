"""A verdict's features in everyday words."""

from dataclasses import dataclass
from math import sqrt

from brushprint.features.tight_frame import FEATURE_NAMES, describe, in_plain_words
from brushprint.models.authentication.results import Judgement

_PLAIN_WORDS = {describe(name): in_plain_words(name) for name in FEATURE_NAMES}


@dataclass(frozen=True)
class Finding:
    aspect: str
    """What the feature looks at."""
    rivals: str
    """What it tells the artist's works from; empty if it is a plain measurement."""
    departure: float
    """From the artist's works, in thresholds: 1 alone is enough to reject the picture."""
    words: str


def everyday(description: str) -> str:
    """A feature's description for people. Only the paper's method needs other words."""
    return _PLAIN_WORDS.get(description, description)


def findings_of(judgement: Judgement) -> list[Finding]:
    """The least typical first.

    A feature is typical if the picture would pass were all its features that far out. So a
    rejected picture is never typical in all, and an accepted one is unlike the artist in none.
    """
    typical = 1 / sqrt(len(judgement.contributions))
    found = []
    for part in judgement.contributions:
        aspect, _, rivals = everyday(part.description).partition(", against ")
        departure = abs(part.deviation) / judgement.threshold if judgement.threshold else 1
        how = "typical of" if departure < typical else "unusual for" if departure < 1 else "unlike"
        found.append(Finding(aspect, rivals, departure, f"{how} the artist"))
    return sorted(found, key=lambda finding: -finding.departure)
