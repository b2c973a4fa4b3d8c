"""What a reader must know before believing a model's accuracy."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from brushprint.models.authentication.card import AuthenticationCard
from brushprint.models.authentication.work_kinds import (
    HAND_MADE,
    IMITATIONS,
    MACHINE_MADE,
    OTHER_PAINTERS,
    OWN_WORKS,
)
from brushprint.pages import words

NO_BETTER_THAN_CHANCE = "This model did not beat chance in validation. Do not act on it."
_OFTEN = 0.25
"""A kind of work that is misjudged more often than this is named."""


def caveats(rates: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """From a card's `rates`: the rivals that it has not met, and the kinds that it misjudges."""
    return [*_untested(rates), *_misjudged(rates)]


def warnings_of(card: AuthenticationCard) -> list[str]:
    """What goes beside a new model's accuracy, wherever that is shown."""
    chance = [limit for limit in card.limits if limit == NO_BETTER_THAN_CHANCE]
    return chance + caveats(card.validation["rates"])


def _untested(kinds: Collection[str]) -> Iterator[str]:
    if IMITATIONS not in kinds:
        yield (
            "It has seen no imitations of the artist. Its accuracy says nothing about copies and "
            "forgeries, and it may well accept them."
        )
    elif HAND_MADE not in kinds:
        yield (
            "None of its imitations is marked as painted by hand, so its accuracy says nothing "
            "about a skilled forger."
        )
    if OTHER_PAINTERS not in kinds:
        yield "It was given no other painters, and is untested on the artist's circle."


def _misjudged(rates: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    marked = sum(rates[kind]["total"] for kind in (HAND_MADE, MACHINE_MADE) if kind in rates)
    errors = []
    for kind, rate in rates.items():
        own, accepted, total = kind == OWN_WORKS, rate["accepted"], rate["total"]
        wrong = total - accepted if own else accepted
        if wrong > _OFTEN * total and not (kind == IMITATIONS and total == marked):
            what = "works by other painters" if kind == OTHER_PAINTERS else words(kind)
            errors.append(f"{'rejected' if own else 'accepted'} {wrong:,} of {total:,} {what}")
    if errors:
        yield f"In validation it {', and '.join(errors)}."
