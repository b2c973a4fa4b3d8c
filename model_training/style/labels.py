"""Which styles each picture has, and how much it counts in training."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector
from brushprint.errors import DataError
from brushprint.models.style.scorers import Channels
from brushprint.names import name_key
from model_training.works import Work

MIN_PICTURES, MAX_STYLES = 5, 500
_GROUP_DISCOUNT = 0.3
"""n works of one group count as n^0.7 by different ones."""


@dataclass(frozen=True)
class Labelled:
    styles: list[str]
    labels: Mask
    """Shape (pictures, styles)."""
    groups: Indices
    channels: Channels
    untested: int = 0
    """How many of the last pictures have labels good enough to learn from, but not to test on."""

    @property
    def exclusive(self) -> bool:
        """Whether every picture has exactly one style."""
        return bool(np.all(self.labels.sum(axis=1) == 1))

    @property
    def grouped(self) -> bool:
        """Whether groups are large enough to be artists, and not just copies of one picture."""
        return len(self.groups) > 1.5 * len(np.unique(self.groups))

    @property
    def testable(self) -> Mask:
        return np.arange(len(self.labels)) < len(self.labels) - self.untested

    def rarest_styles(self) -> Indices:
        """One label for each picture, to stratify by."""
        return np.asarray(np.argmax(self.labels / self.labels.sum(axis=0), axis=1))

    def clusters(self, rows: Indices) -> tuple[Indices, Indices]:
        """A number for each row's group and style together, and how many rows have each number."""
        pairs = self.groups[rows] * len(self.styles) + self.rarest_styles()[rows]
        _, cluster, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        return cluster, counts

    def weights(self, rows: Indices) -> Vector:
        """Each style counts the same, and a prolific artist less than their number of works."""
        cluster, counts = self.clusters(rows)
        return balanced(self.labels[rows], counts[cluster] ** -_GROUP_DISCOUNT)

    def signed_costs(self, rows: Indices) -> Matrix:
        """For each style, weights that sum to ½ over its pictures and to −½ over the rest."""
        weights, labels = self.weights(rows)[:, None], self.labels[rows]
        own, rest = (column_shares(weights * side) for side in (labels, ~labels))
        return (own - rest) / 2


def balanced(labels: Mask, weights: Vector | None = None) -> Vector:
    """Weights, summing to 1, under which every style is as common as any other."""
    shares = column_shares(labels * (1.0 if weights is None else weights[:, None]))
    evened: Vector = shares.sum(axis=1) / np.maximum(labels.sum(axis=1), 1)
    return np.asarray(evened / evened.sum())


def column_shares(weights: Matrix) -> Matrix:
    return np.asarray(weights / np.maximum(weights.sum(axis=0), 1e-30))


def style_names(cell: str) -> list[str]:
    return [name.strip() for name in re.split("[;|,]", cell) if name_key(name)]


def gather_labels(works: Sequence[Work]) -> tuple[list[Work], list[str], Mask]:
    """Each picture once, the styles, and which has which: `a; b` or two rows give it two."""
    spelling: dict[str, str] = {}
    pictures: dict[Path, tuple[Work, set[str]]] = {}
    for work in works:
        assert work.path is not None
        _, own = pictures.setdefault(Path(os.path.realpath(work.path)), (work, set()))
        own.update(spelling.setdefault(name_key(name), name) for name in style_names(work.style))
        if not own:
            raise DataError(f"{work.name} has no style. Fill it in, or remove the row.")
    styles = sorted(spelling.values())
    if not 2 <= len(styles) <= MAX_STYLES:
        raise DataError(f"The data has {len(styles)} styles. Give from 2 to {MAX_STYLES}.")
    labels = np.array([[style in own for style in styles] for _, own in pictures.values()])
    counts = zip(styles, labels.sum(axis=0), strict=True)
    if thin := [f"{style} ({count})" for style, count in counts if count < MIN_PICTURES]:
        raise DataError(
            f"Each style needs at least {MIN_PICTURES} pictures, and these have fewer: "
            f"{', '.join(thin)}. Add pictures, correct the spelling, or remove them."
        )
    return [work for work, _ in pictures.values()], styles, labels
