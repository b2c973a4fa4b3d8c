"""What every kind of model does."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.view import Area, View, Viewable
from brushprint.models.artifact import Artifact, write_artifact
from brushprint.models.known_works import KnownWorks

type Figures = dict[str, Any]
"""Measurements for people to read, in their JSON form. No answer depends on them."""


@dataclass(frozen=True)
class Identity:
    name: str
    method: str
    """The stable tag under which `kinds.py` finds the model's code."""
    id: str
    """The artifact's digest."""


@dataclass(frozen=True)
class Provenance:
    """How many works there were of each kind, in each input, and from each stated source."""

    works: int
    groups: int
    kinds: dict[str, int]
    inputs: dict[str, int]
    sources: dict[str, int]
    background: dict[str, int] | None = None


@dataclass(frozen=True, kw_only=True)
class Card:
    """All of a model that is not an array. Each kind adds its own fields."""

    method: str
    validation: Figures
    data: Provenance
    limits: list[str]


@dataclass(frozen=True)
class Model(ABC):
    """Safe to share between threads. No picture affects the answer for another."""

    info: Identity
    card: Card
    artifact: Artifact
    known_works: KnownWorks

    @abstractmethod
    def score(self, source: Viewable, region: Area | None = None) -> Any:
        """Answer for a path, bytes, file, Pillow image or array, or for one area of it.

        The answer is a frozen dataclass, and `dataclasses.asdict` of it is its JSON form.
        """

    @property
    @abstractmethod
    def working_size(self) -> int | None:
        """The short side at which the model looks; None for native resolution."""

    @property
    @abstractmethod
    def encoder(self) -> Encoder | None:
        """The pretrained weights that it needs, if any."""

    @abstractmethod
    def decode(self, view: View) -> None:
        """Do the decoding that `score` would, for a caller that times it apart."""

    @abstractmethod
    def warm_up(self) -> None:
        """Load and compile whatever the first picture would otherwise wait for."""

    def describe(self, in_full: bool = False) -> dict[str, Any]:
        """The card as JSON. `in_full` adds any lists that are too long for a person to read."""
        card: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.card))
        return {"name": self.info.name, "id": self.info.id, **card}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model in the current format."""
        write_artifact(Path(path), self.card, self.artifact.arrays)
