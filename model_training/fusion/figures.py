"""The validation figures of a fusion model's card."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from brushprint.arrays import Indices, Mask
from brushprint.models.authentication.work_kinds import REPAINTINGS
from model_training.folds import splits
from model_training.fusion.assembling import TrainingSet
from model_training.fusion.measuring import Measured
from model_training.fusion.table import DETAIL
from model_training.fusion.validation import NestedValidation
from model_training.kinds import IMITATIONS
from model_training.selection import auc
from model_training.shares import share_of

_SOURCES_LISTED = 30
_NEIGHBOURS = 15


class Rates:
    """Shares accepted out of fold, with 95% intervals."""

    def __init__(self, nested: NestedValidation) -> None:
        self._nested = nested

    def accepted(self, rows: Mask) -> dict[str, Any]:
        verdicts, groups = self._nested.outcomes.accepted[rows], self._nested.table.groups[rows]
        return {"accepted": int(verdicts.sum()), **share_of(verdicts, groups)}

    def by_kind(self, rows: Mask) -> dict[str, Any]:
        parts = self._nested.table.rows_by_kind(rows)
        return {kind: self.accepted(part) for kind, part in parts.items()}

    def by_label(self, labels: Sequence[str]) -> dict[str, Any]:
        """For the commonest labels of the user's works; a blank label is left out."""
        supplied = self._nested.table.supplied
        of_row = np.array(labels)[self._nested.table.works]
        commonest = Counter(filter(None, labels)).most_common(_SOURCES_LISTED)
        return {label: self.accepted(supplied & (of_row == label)) for label, _ in commonest}


def validation_figures(data: TrainingSet, nested: NestedValidation) -> dict[str, Any]:
    table, rates, repainted = nested.table, Rates(nested), nested.table.kinds == REPAINTINGS
    # A work with no `group` has a made-up one, the only kind that holds a space.
    sources = [
        work.group if kind == IMITATIONS and " " not in work.group else ""
        for work, kind in zip(data.works, data.kinds, strict=True)
    ]
    copies = sorted(set(table.copies[~table.as_given & ~repainted].tolist()) - {DETAIL})
    frequencies = Counter(nested.scores.candidates[it].name for it in np.ravel(nested.chosen))
    return {
        "rates": rates.by_kind(table.as_given),
        "detail_rates": rates.by_kind(table.copies == DETAIL),
        "painters_left_out": data.painters_left_out,
        "imitations_by_source": rates.by_label(sources),
        "degraded_copies": {copy: rates.by_kind(table.copies == copy) for copy in copies},
        "repaintings": rates.accepted(repainted),
        "feature_frequency": dict(frequencies.most_common()),
        "duplicate_pairs": len(data.duplicates),
        "file_properties_auc": file_properties_auc(
            data.files, table.own[table.supplied], nested.folds[table.supplied]
        ),
    }


def file_properties_auc(files: Sequence[Measured], own: Mask, folds: Indices) -> float:
    """How well size, shape and bytes alone tell the artist's works, by their nearest neighbours."""
    widths, heights, sizes = np.log([file.sizes for file in files]).T
    properties = np.c_[widths + heights, widths - heights, sizes, sizes - widths - heights]
    properties /= properties.std(axis=0) + 1e-9
    unlike = np.empty(len(own))
    for train, test in splits(folds):
        for row in np.flatnonzero(test):
            gaps = np.linalg.norm(properties[train] - properties[row], axis=1)
            nearest = np.argsort(gaps, kind="stable")[: min(_NEIGHBOURS, len(gaps) // 3 + 1)]
            unlike[row] = 1 - own[train][nearest].mean()
    return auc(unlike[own], unlike[~own])
