"""How a rule judged works that it was not trained on."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from brushprint.arrays import Indices, Mask, Vector
from brushprint.errors import DataError
from brushprint.models.authentication.results import Accuracy
from brushprint.models.authentication.work_kinds import (
    HAND_MADE,
    IMITATIONS,
    MACHINE_MADE,
    OTHER_PAINTERS,
    OWN_WORKS,
)
from model_training.evidence import Sample
from model_training.selection import auc

SIGNIFICANCE = 0.05


def rows_by_kind(kinds: ArrayLike, made_by: ArrayLike, rows: Mask) -> dict[str, Mask]:
    """Among `rows`, each kind that has any. Imitations stand together, and also by making."""
    parts = {kind: np.isin(kinds, kind) for kind in (OWN_WORKS, OTHER_PAINTERS, IMITATIONS)}
    for kind, way in ((HAND_MADE, "hand"), (MACHINE_MADE, "machine")):
        parts[kind] = parts[IMITATIONS] & np.isin(made_by, way)
    parts |= {str(kind): np.isin(kinds, kind) for kind in np.unique(np.asarray(kinds))}
    return {kind: rows & part for kind, part in parts.items() if (rows & part).any()}


@dataclass(frozen=True)
class Outcomes:
    own: Mask
    distances: Vector
    thresholds: Vector
    """For each work, the threshold of the fold that tested it."""

    @property
    def accepted(self) -> Mask:
        return self.distances < self.thresholds

    @property
    def correct(self) -> Mask:
        """A work that could not be judged, whose distance is NaN, counts as misjudged."""
        return np.where(self.own, self.accepted, self.distances >= self.thresholds)

    def samples(self, parts: Mapping[str, Mask], groups: Indices) -> dict[str, Sample]:
        """Each part's distances as shares of their folds' thresholds, which makes folds alike."""
        relative = Sample(self.distances / self.thresholds, groups)
        return {
            kind: relative[rows & np.isfinite(relative.distances)] for kind, rows in parts.items()
        }

    def figures(self) -> dict[str, Any]:
        """The paper's equations 6 and 7, beside what it takes to read them."""
        own, rivals = self.correct[self.own], self.correct[~self.own]
        return {
            "correct": int(self.correct.sum()),
            "total": len(self.own),
            "accuracy": float(self.correct.mean()),
            "balanced_accuracy": float(own.mean() + rivals.mean()) / 2,
            "majority_baseline": max(len(own), len(rivals)) / len(self.own),
            "true_positives": int(own.sum()),
            "true_positive_rate": float(own.mean()),
            "true_negatives": int(rivals.sum()),
            "true_negative_rate": float(rivals.mean()),
            "auc": auc(self.distances[self.own], self.distances[~self.own]),
        }

    def accuracy(self, validation: str) -> Accuracy:
        figures = self.figures()
        return Accuracy(
            accuracy=figures["accuracy"],
            balanced_accuracy=figures["balanced_accuracy"],
            majority_baseline=figures["majority_baseline"],
            works=figures["total"],
            validation=validation,
        )

    def chance(self) -> float:
        """How often accepting as many works at random does as well: Fisher's exact test."""
        works, own, accepted = len(self.own), int(self.own.sum()), int(self.accepted.sum())
        as_good = range(int((self.accepted & self.own).sum()), min(own, accepted) + 1)
        ways = sum(comb(own, hits) * comb(works - own, accepted - hits) for hits in as_good)
        return ways / comb(works, accepted)

    def beats_chance(self) -> bool:
        return self.chance() <= SIGNIFICANCE

    def require_better_than_chance(self) -> None:
        if not self.beats_chance():
            figures = self.figures()
            raise DataError(
                "The model does not beat chance, so it was not written. On works it had not seen "
                f"it got {figures['correct']} of {figures['total']} right (balanced accuracy "
                f"{figures['balanced_accuracy']:.1%}, majority baseline "
                f"{figures['majority_baseline']:.1%}), and guessing does as well "
                f"{self.chance():.0%} of the time. Add more works, or pass --force to write it."
            )
