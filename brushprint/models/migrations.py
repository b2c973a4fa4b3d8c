"""Bringing an older artifact's card and arrays to the current format, as it is read."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.features.extraction import FORMAT_1
from brushprint.models.known_works import KnownWork, KnownWorks

STYLES_OF_0_1_0 = "ace879fda7258b73a14ec2cb27658c70a1c2c78dcf425166567ee22d5f6228a8"
"""The id of that release's built-in `styles`, which its indexes and catalogue folders name."""
_TAGS_OF_CLASSES = {
    "Linear": "linear",
    "Prompts": "prompts",
    "Exemplars": "exemplars",
    "Content": "content",
    "MetaClasses": "meta-classes",
    "Resolution": "resolution",
}


def _from_format_1(card: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> None:
    """Format 1 left part of the extraction unsaid, and knew its works by their digests alone."""
    if card["method"] == "style":
        card["extraction"] = {"encoder": card["encoder"]}
        card["parts"] = {part: _TAGS_OF_CLASSES[name] for part, name in card["parts"].items()}
        if "exemplars" in card["parts"]:
            _separate_coder(card, arrays)
    if card["method"] == "fusion":
        card["overall"] = {}
    if card["method"] != "paper":
        card["extraction"] = asdict(FORMAT_1) | card["extraction"]
    digests = [row.tobytes().hex() for row in arrays.pop("trained_on", ())]
    arrays.update(KnownWorks.of(map(KnownWork, digests)).arrays())


def _separate_coder(card: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> None:
    """Format 1's exemplars made their own codes, on no axes, and had one sharpness."""
    card["parts"]["code channel"] = "coder"
    for name in ("center", "scales"):
        arrays[f"code channel/{name}"] = arrays.pop(f"exemplars/{name}")
    arrays["code channel/axes"] = np.empty((0, 0), np.float16)
    arrays["exemplars/sharpness"] = np.array([1.5], np.float32)


MIGRATIONS: dict[int, Callable[[dict[str, Any], dict[str, NDArray[Any]]], None]] = {
    1: _from_format_1
}
"""Each changes an artifact of that version, in place, into one of the next."""
