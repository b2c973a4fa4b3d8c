"""The part of a card that every method of authentication has."""

from dataclasses import dataclass

import msgspec
import numpy as np

from brushprint.models.authentication.results import Accuracy
from brushprint.models.authentication.rule import Rule
from brushprint.models.model import Card


@dataclass(frozen=True)
class Rate:
    """How many works of one kind were accepted out of fold."""

    accepted: int
    total: int
    rate: float
    interval: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class AuthenticationCard(Card):
    artist: str
    features: list[str]
    scales: list[float]
    center: list[float]
    threshold: float
    threshold_interval: tuple[float, float]
    validated: Accuracy

    @property
    def rule(self) -> Rule:
        scales, center = np.array(self.scales), np.array(self.center)
        return Rule(tuple(self.features), scales, center, self.threshold, self.threshold_interval)

    @property
    def rates(self) -> dict[str, Rate]:
        """By kind of work. Empty for a `paper` model from release 0.1.0."""
        return msgspec.convert(self.validation.get("rates", {}), dict[str, Rate])

    @property
    def detail_rates(self) -> dict[str, Rate]:
        """Like `rates`, for details. Empty if the model was not tested on them."""
        return msgspec.convert(self.validation.get("detail_rates", {}), dict[str, Rate])

    @property
    def archive_rates(self) -> dict[str, Rate]:
        """Like `rates`, for grey prints. Empty if the model was not tested on them."""
        copies = self.validation.get("degraded_copies", {})
        return msgspec.convert(copies.get("archive_copy", {}), dict[str, Rate])
