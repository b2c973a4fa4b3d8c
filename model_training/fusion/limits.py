"""What a reader of a fusion model's card must know before acting on it."""

from collections.abc import Mapping
from typing import Any

from model_training.caveats import NO_BETTER_THAN_CHANCE, caveats
from model_training.kinds import OWN_WORKS

_FEW_WORKS = 50
_POOR_RECALL = 0.9
_TELLING_FILES = 0.75


def limits(validation: Mapping[str, Any], beats_chance: bool) -> list[str]:
    rates = validation["rates"]
    found = [
        *caveats(rates),
        "It measures likeness to known works in a picture. A photograph or print of a real work "
        "looks like the real work, and no verdict says that an object is genuine.",
        "The encoder was trained on pictures from the web, and may have seen famous works under "
        "their painters' names. Unpublished works may fare worse than the figures say.",
    ]
    if not beats_chance:
        found.insert(0, NO_BETTER_THAN_CHANCE)
    if (own := rates[OWN_WORKS])["total"] < _FEW_WORKS or own["rate"] < _POOR_RECALL:
        found.append(
            f"It knows {own['total']} works, and rejected {1 - own['rate']:.0%} of them in "
            "validation. Other periods and media will fare worse; more works would help."
        )
    if (telling := validation["file_properties_auc"]) >= _TELLING_FILES:
        found.append(
            f"File size and shape alone tell the artist's files from the rivals' (AUC "
            f"{telling:.2f}). Other traces of their sources may flatter the figures."
        )
    return found
