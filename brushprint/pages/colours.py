"""One colour for each kind of work, the same in every chart."""

from collections.abc import Iterable, Iterator
from itertools import count

from brushprint.models.authentication import work_kinds

_OF_KINDS = {
    work_kinds.OWN_WORKS: "#1f5c99",
    work_kinds.OTHER_PAINTERS: "#b4530a",
    work_kinds.IMITATIONS: "#8a3d8f",
    work_kinds.HAND_MADE: "#c0143c",
    work_kinds.MACHINE_MADE: "#177a5e",
    work_kinds.OTHER_ART: "#857410",
    "photographs": "#4a3222",
    "non_pictures": "#727272",
}
_SPARE = ("#d6369e", "#0b8fb3", "#4f9a12", "#5b4bdb")
_GOLDEN_ANGLE = 137.5
"""Hues this far apart keep clear of each other the longest."""


def colours_of(labels: Iterable[str]) -> dict[str, str]:
    """A label that is no usual kind gets a colour that none of those has."""
    others = sorted(set(labels) - _OF_KINDS.keys())
    return _OF_KINDS | dict(zip(others, _spare_colours(), strict=False))


def _spare_colours() -> Iterator[str]:
    yield from _SPARE
    yield from (f"hsl({turn * _GOLDEN_ANGLE % 360:g} 55% 26%)" for turn in count())
