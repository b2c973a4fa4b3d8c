"""Dividing the pictures into training, validation and test rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Indices
from brushprint.errors import DataError
from model_training.folds import grouped_folds
from model_training.style.labels import Labelled
from model_training.works import Work

FOLDS = 5
_ROTATE_UP_TO = 20_000
"""With more pictures than this, one fifth of them is test enough."""
_PARTS = {"train": 0, "training": 0, "test": 2, "testing": 2} | dict.fromkeys(
    ("validation", "val", "valid", "dev"), 1
)


@dataclass(frozen=True)
class Split:
    training: Indices
    validation: Indices
    test: Indices


def rotated_splits(data: Labelled, groups: Indices, seed: int) -> list[Split]:
    """60/20/20, turned so that every picture is tested once."""
    folds = grouped_folds(data.rarest_styles(), groups, FOLDS, seed)
    if len(np.unique(folds)) < FOLDS:
        raise DataError(
            f"The pictures form only {len(np.unique(groups))} groups, and a 60/20/20 split needs "
            f"{FOLDS}. Add groups, or remove the `group` column."
        )
    turned = [(folds - turn) % FOLDS for turn in range(FOLDS if len(folds) <= _ROTATE_UP_TO else 1)]
    masks = [(fold > 1, fold == 1, (fold == 0) & data.testable) for fold in turned]
    return [Split(*map(np.flatnonzero, parts)) for parts in masks if parts[2].any()]


def given_parts(works: Sequence[Work], untested: int) -> Indices | None:
    """From the manifests' `split`: 0 for training, 1 for validation and 2 for test."""
    names = [work.columns.get("split", "").lower() for work in works[: len(works) - untested]]
    if not any(names):
        return None
    for work, name in zip(works, names, strict=False):
        if name not in _PARTS:
            raise DataError(f"{work.name} has the split {name!r}. Give train, validation or test.")
    parts = np.array([_PARTS[name] for name in names] + [0] * untested)
    if np.sum(parts == 0) < FOLDS or not np.any(parts == 2):
        raise DataError(f"The given split needs {FOLDS} or more rows to train, and some to test.")
    return parts


def given_split(data: Labelled, parts: Indices, seed: int) -> Split:
    """Where no validation rows are given, as in AVA, they are a quarter of the training rows."""
    training, validation, test = (np.flatnonzero(parts == part) for part in range(3))
    if len(np.unique(data.groups[training])) < 2:
        raise DataError("The training rows are all of one group. Give them at least two.")
    if len(validation) == 0:
        folds = grouped_folds(data.rarest_styles()[training], data.groups[training], 4, seed)
        training, validation = training[folds > 0], training[folds == 0]
    return Split(training, validation, test)
