"""Nested validation: the scores, the selection and the threshold are all redone in each fold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Indices, Matrix
from brushprint.blas import one_thread_in_every_blas
from model_training.fusion.fitted_rule import FittedRule, fit_rule
from model_training.fusion.prompts import Prompts
from model_training.fusion.scores import Scores, fit_scores
from model_training.fusion.table import Table
from model_training.outcomes import Outcomes


@dataclass(frozen=True)
class NestedValidation:
    table: Table
    folds: Indices
    scores: Scores
    values: Matrix
    """Each row's candidate scores, from models that did not see its fold."""
    rule: FittedRule
    """Fitted on `values`: the one to freeze."""
    outcomes: Outcomes
    """For each row, from scores, selection and threshold that all did not see its fold."""
    chosen: list[Indices]
    """Each fold's columns."""


# One thread gives the same bits on every machine of a kind, and never spins on a busy one.
@one_thread_in_every_blas()
def validate_nested(
    table: Table, folds: Indices, prompts: Prompts, pinned: Sequence[str] | None
) -> NestedValidation:
    scores = fit_scores(table, folds, prompts, pinned)
    distances, thresholds, chosen = np.empty(len(table)), np.empty(len(table)), []
    for fold, values in enumerate(scores.held_out):
        tested = folds == fold
        rule = fit_rule(values, table, ~tested, scores.candidates, pinned)
        distances[tested], thresholds[tested] = rule.distances(values[tested]), rule.threshold
        chosen.append(rule.columns)
    values = scores.held_out[folds, np.arange(len(table))]
    rule = fit_rule(values, table, np.ones(len(table), bool), scores.candidates, pinned)
    return NestedValidation(
        table, folds, scores, values, rule, Outcomes(table.own, distances, thresholds), chosen
    )
