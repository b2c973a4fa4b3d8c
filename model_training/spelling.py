"""The way that a model writes its artist's name."""

from collections.abc import Sequence
from dataclasses import replace

from brushprint.names import display_name, same_painter
from model_training.kinds import find_artist
from model_training.works import Work


def with_one_spelling(works: Sequence[Work], typed: str) -> tuple[str, list[Work]]:
    """The better of the typed name and the data's, and the works with the artist's so written."""
    listed = find_artist(works, typed)
    name = typed if _says_more(typed, listed) else listed
    own = {it for it in {work.artist for work in works} if it and same_painter(it, typed)}
    return name, [replace(work, artist=name) if work.artist in own else work for work in works]


def _says_more(name: str, other: str) -> bool:
    """As "Cézanne" does than "cezanne", and "O'Keeffe" than "o-keeffe"."""
    if name.isascii() != other.isascii():
        return other.isascii()
    is_written = other.islower() and not name.islower()
    return is_written and display_name(name).casefold() != display_name(other).casefold()
