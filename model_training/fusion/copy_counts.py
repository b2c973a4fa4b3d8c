"""How many copies and repaintings training makes of the user's works."""

import math

from brushprint.arrays import Indices
from model_training.fusion.copies import OTHER_COPIES, detail_copy
from model_training.fusion.measuring import Copies
from model_training.fusion.repaintings import REPAINTERS

MOST_ROWS = 7000
"""Of the user's works and their copies. The fit's time is cubic in them, and its memory square."""
_FEWEST_REPAINTINGS, _MOST_REPAINTINGS, _MOST_REPAINTINGS_EACH = 100, 1000, 3


def copies_for(works: int) -> Copies:
    """The more works there are, the fewer copies each one gets."""
    room = max(1, MOST_ROWS // works - 1)
    if room < 2:
        return Copies(among=(detail_copy, *OTHER_COPIES), drawn=room)
    return Copies((detail_copy,), OTHER_COPIES, min(room - 1, len(OTHER_COPIES)))


def repaintings_for(own: Indices) -> tuple[Indices, Copies]:
    """The artist's works, or an even sample of them, and one or more repaintings for each."""
    own = own[:: math.ceil(len(own) / _MOST_REPAINTINGS)]
    each = min(_MOST_REPAINTINGS_EACH, math.ceil(_FEWEST_REPAINTINGS / len(own)))
    return own, Copies(among=REPAINTERS, drawn=each)
