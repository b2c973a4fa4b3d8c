"""What `brushprint train` asks of a method."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

DEFAULT_BOOTSTRAPS = 200


@dataclass(frozen=True)
class TrainingOptions:
    artist: str
    out: Path
    bootstrap: int = DEFAULT_BOOTSTRAPS
    seed: int = 0
    force: bool = False
    validation: Literal["loo", "kfold"] | None = None
    features: tuple[str, ...] | None = None
    working_size: int | None = None
    thumbnails: bool = False
    notes: tuple[str, ...] = ()
    """Sentences for the card's `limits`, such as the data's credit and terms."""
