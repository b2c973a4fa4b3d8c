"""The candidate scores, by kernel ridge regression, and their values out of fold.

Leaving rows out of a ridge fit has a closed form, so one matrix inverse gives exactly the model
without any fold, or without any two: all that nested validation needs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from tqdm import tqdm

from brushprint.arrays import Indices, Matrix, Vector, unit_rows
from brushprint.features.fusion_channels import EMBEDDING, TEXTURE
from brushprint.models.authentication.fusion import OVERALL, Candidate
from brushprint.models.authentication.likeness import LearnedScore
from brushprint.models.authentication.work_kinds import (
    EVERYTHING_ELSE,
    HAND_MADE,
    IMITATIONS,
    MACHINE_MADE,
    OTHER_ART,
    OTHER_PAINTERS,
    OWN_WORKS,
    REPAINTINGS,
)
from model_training.fusion.choosing import worth_learning
from model_training.fusion.prompts import Prompts
from model_training.fusion.ridge import Ridge
from model_training.fusion.table import ARCHIVE, DETAIL, NO_ART, Table

OVERALL_SHARES = {TEXTURE: 0.1, "early_layers": 0.4, "late_layers": 0.2, EMBEDDING: 0.3}
_RIDGES = {
    OTHER_PAINTERS: {OWN_WORKS: 0.1, OTHER_PAINTERS: 0.1},
    EVERYTHING_ELSE: dict.fromkeys((OWN_WORKS, OTHER_PAINTERS, OTHER_ART, *NO_ART), 0.1),
    IMITATIONS: {OWN_WORKS: 0.1, IMITATIONS: 0.1},
    HAND_MADE: {OWN_WORKS: 0.04, IMITATIONS: 0.2, HAND_MADE: 0.05, REPAINTINGS: 2},
    MACHINE_MADE: {OWN_WORKS: 0.04, MACHINE_MADE: 0.1, REPAINTINGS: 0.5},
    REPAINTINGS: {OWN_WORKS: 1.5, REPAINTINGS: 1.5},
}
"""For each rival, the kinds that its scores learn from. A larger ridge fits a kind more loosely.

Repaintings are fitted loosely: a close fit learns our own brushes, and misses real imitations.
"""
_NO_ART_TARGET, _THINLY_KNOWN, _WELL_KNOWN = -0.3, 50, 500
_DISCOUNTS = {DETAIL: 0.11, ARCHIVE: 0.15}
"""These show less of a work, so more rivals would pass. The scores learn to be warier of them."""
_PROMPT_SPREAD = 0.4
"""The standard deviation that each prompt direction is given, beside a kernel of at most 1."""
_COPY_PROMPT_SPREAD = 0.5
"""That of the term which the scores against repaintings begin with, before they see any."""


@dataclass(frozen=True)
class Scores:
    candidates: list[Candidate]
    learned: dict[str, LearnedScore]
    """Fitted on all the fitted rows, with a weight for each."""
    held_out: Matrix
    """Shape (folds, rows, candidates). `[f, r]` saw neither fold f nor the fold of row r."""


def fit_scores(
    table: Table, folds: Indices, prompts: Prompts, pinned: Sequence[str] | None
) -> Scores:
    candidates = worth_learning(table.codes, table.rows_by_kind(table.fitted), pinned)
    held_out = np.empty((folds.max() + 1, len(table), len(candidates)), np.float32)
    learned = {}
    for column, candidate in enumerate(tqdm(candidates, "Learning scores", delay=2)):
        learned[candidate.name] = _fit(table, folds, prompts, candidate, held_out[..., column])
    return Scores(candidates, learned, held_out)


def _fit(
    table: Table, folds: Indices, prompts: Prompts, candidate: Candidate, held_out: Matrix
) -> LearnedScore:
    """Also fills `held_out`, of shape (folds, rows)."""
    shares = OVERALL_SHARES if candidate.channel == OVERALL else {candidate.channel: 1.0}
    units = np.hstack([unit_rows(table.codes[name]) * it**0.5 for name, it in shares.items()])
    directions = _directions(table, shares, prompts.learned) * _PROMPT_SPREAD
    start = _directions(table, shares, prompts.against_copies[:, None])[:, 0]
    start *= _COPY_PROMPT_SPREAD if candidate.rival == REPAINTINGS else 0
    linear, begun = units @ directions, units @ start
    ridge = Ridge(units, linear, _ridges(table, candidate.rival), _targets(table) - begun)
    members = [np.flatnonzero(folds == fold) for fold in range(len(held_out))]
    for first, second in combinations_with_replacement(range(len(members)), 2):
        rows = np.union1d(members[first], members[second])
        other = np.where(folds[rows] == first, second, first)
        held_out[other, rows] = begun[rows] + ridge.without(rows)
    return LearnedScore(ridge.weights[table.fitted], start + directions @ (ridge.weights @ linear))


def _directions(table: Table, shares: Mapping[str, float], in_embedding: Matrix) -> Matrix:
    """The same directions in the joined code, scaled so that the rows spread by 1 along each."""
    parts = {
        name: np.zeros((table.codes[name].shape[1], in_embedding.shape[1]), np.float32)
        for name in shares
    }
    if EMBEDDING in shares:
        spreads = (unit_rows(table.codes[EMBEDDING][table.fitted]) @ in_embedding).std(axis=0)
        parts[EMBEDDING] = in_embedding / (spreads * shares[EMBEDDING] ** 0.5)
    return np.vstack(list(parts.values()))


def _ridges(table: Table, rival: str) -> Vector:
    ridges, rows = np.full(len(table), np.inf), table.rows_by_kind(table.fitted)
    for kind, ridge in _RIDGES[rival].items():
        if kind in rows:
            ridges[rows[kind]] = ridge
    return ridges


def _targets(table: Table) -> Vector:
    """1 for the artist and 0 for rivals.

    With few works, the artist's own score little above 0. What is no art is then pushed below it,
    and the discounts shrink, since they would drown the difference.
    """
    works = (table.own & table.as_given).sum()
    thinness = min(1, _THINLY_KNOWN / works)
    no_art = np.isin(table.kinds, NO_ART)
    targets = np.select([table.own, no_art], [1, _NO_ART_TARGET * thinness], 0)
    for copy, discount in _DISCOUNTS.items():
        targets[table.copies == copy] -= discount * min(1, works / _WELL_KNOWN)
    return targets
