"""A work's attribution as one line, from the parts in which a catalogue keeps it."""

from collections.abc import Iterable

from brushprint.names import Hand, read_attribution
from brushprint.tables import Row


def byline(name: str, before: str = "", after: str = "") -> str:
    """The name, with the words around it that change its meaning, such as "Workshop of"."""
    parts = [_qualifying(before), name, _qualifying(after)]
    return " ".join(" ".join(parts).split()) if name.strip() else ""


def joined(bylines: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, bylines)))


def row_byline(row: Row) -> str:
    """Of a row with the columns `artist`, `artist_prefix` and `artist_suffix`."""
    return byline(row.text("artist"), row.text("artist_prefix"), row.text("artist_suffix"))


def _qualifying(words: str) -> str:
    said = read_attribution(words)
    return words if said.hand is not Hand.OWN or said.generation else ""
