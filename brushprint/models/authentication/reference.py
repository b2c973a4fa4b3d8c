"""What a distance means, from the distances of works that the model had not seen."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Matrix, Vector
from brushprint.errors import DataError
from brushprint.models.authentication.results import Evidence, Standing
from brushprint.models.authentication.work_kinds import OWN_WORKS

WHOLE_WORKS, DETAILS = "", "detail/"
"""What the names of each reference's arrays begin with."""
_DISTANCES, _RATIOS = "distances/", "ratios/"
_VERBAL_SCALE = (
    (10_000, "very strong"),
    (1000, "strong"),
    (100, "moderately strong"),
    (10, "moderate"),
    (2, "weak"),
)
"""From each ratio up. After the example in ENFSI's guideline for evaluative reporting (2015)."""


@dataclass(frozen=True)
class Reference:
    distances: Mapping[str, Vector]
    """Under `OWN_WORKS` and each kind of rival."""
    ratios: Mapping[str, Matrix]
    """For each kind of rival, four rows: distances, and at each the likelihood ratio's logarithm
    and the two ends of its interval."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], of: str) -> Reference:
        def named(prefix: str) -> dict[str, NDArray[Any]]:
            names = sorted(name for name in arrays if name.startswith(of + prefix))
            return {name.removeprefix(of + prefix): arrays[name] for name in names}

        return cls(named(_DISTANCES), named(_RATIOS))

    def arrays(self, of: str) -> dict[str, NDArray[Any]]:
        return {
            **{of + _DISTANCES + kind: np.sort(known) for kind, known in self.distances.items()},
            **{of + _RATIOS + kind: curve for kind, curve in self.ratios.items()},
        }

    def standing(self, distance: float) -> Standing:
        return Standing(
            own_works_farther=float(np.mean(self.distances[OWN_WORKS] > distance)),
            rivals_nearer={
                kind: float(np.mean(known < distance))
                for kind, known in self.distances.items()
                if kind != OWN_WORKS
            },
        )

    def evidence(self, distance: float) -> dict[str, Evidence]:
        found = {}
        for kind, (distances, *logarithms) in self.ratios.items():
            # Two figures are as many as the data can support.
            ratio, low, high = (
                float(f"{np.exp(np.interp(distance, distances, each)):.2g}") for each in logarithms
            )
            found[kind] = Evidence(ratio, [low, high], in_words(ratio, kind))
        return found


def parse_prior(text: str) -> float:
    """A probability such as "0.05" or "5%"."""
    number, percent, rest = text.partition("%")
    with suppress(ValueError):
        if (
            0 < (prior := float(number.replace(",", ".")) / (100 if percent else 1)) < 1
            and not rest
        ):
            return prior
    raise DataError(f"The prior {text[:40]!r} is no probability. Give one such as 0.05 or 5%.")


def posterior(prior: float, evidence: Evidence) -> list[float]:
    """The probability of the artist, were such a rival the only alternative; then its interval."""
    odds = prior / (1 - prior) * np.array([evidence.likelihood_ratio, *evidence.interval])
    return list(map(float, odds / (1 + odds)))


def in_words(ratio: float, kind: str) -> str:
    rivals = kind.replace("_made_", "-made ").replace("_", " ")
    sides = ("the artist", rivals) if ratio >= 1 else (rivals, "the artist")
    for floor, strength in _VERBAL_SCALE:
        if max(ratio, 1 / ratio) > floor:
            return "{} support for {} rather than {}".format(strength, *sides)
    return f"no support for either the artist or {rivals}"
