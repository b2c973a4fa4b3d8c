"""Fitting the members of a style model's blend, and scoring rows with them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from brushprint.arrays import Indices, Matrix
from brushprint.features.style_channels import EMBEDDING
from brushprint.models.style.scorers import (
    ARTISTS,
    EXEMPLARS,
    PROMPTS,
    Member,
    Prompts,
    channel_read_by,
)
from model_training.style.known_works import (
    can_model_artists,
    exemplar_rows,
    fit_artists,
    fit_exemplars,
)
from model_training.style.labels import Labelled
from model_training.style.metrics import Ranking
from model_training.style.solvers import BLOCK, SOLVERS, Problem, Recipe, solve
from model_training.style.splitting import Split


def choose_recipe(data: Labelled, channel: str, split: Split, solver: str | None) -> Recipe:
    """The solver, loss and penalties with the best validation mean AP, changing one at a time."""
    matrix = data.channels[channel]
    problem = Problem(matrix, split.training, data.signed_costs(split.training))
    tried: dict[Recipe, float] = {}

    def validated(recipe: Recipe) -> float:
        if recipe not in tried:
            member = {channel: solve(problem, recipe)}
            scores = scores_of(member, data, split.validation)[channel]
            tried[recipe] = Ranking(scores, data.labels[split.validation]).mean()
        return tried[recipe]

    best = Recipe(solver) if solver else Recipe()
    best = max((replace(best, l2=l2) for l2 in (1e-3, 1e-2, 1e-4)), key=validated)
    best = max((best, replace(best, loss="hinge", l2=best.l2 * 4)), key=validated)
    best = max((best, replace(best, l1=3e-4)), key=validated)
    return max(
        (replace(best, solver=name) for name in ([solver] if solver else SOLVERS)), key=validated
    )


def fit_members(
    data: Labelled, rows: Indices, recipes: Mapping[str, Recipe], texts: Prompts | None = None
) -> dict[str, Member]:
    """A classifier for each channel in `recipes`; with `texts`, the other members too."""
    costs = data.signed_costs(rows)
    members: dict[str, Member] = {
        channel: solve(Problem(data.channels[channel], rows, costs), recipe)
        for channel, recipe in recipes.items()
    }
    if texts is None:
        return members
    known = exemplar_rows(data, rows)
    # Some words suit all paintings, so each is measured against its mean over the known works.
    center = data.weights(known).astype(np.float32) @ data.channels[EMBEDDING][known]
    prompts = replace(texts, offsets=texts.directions @ center)
    if can_model_artists(data):
        members = {ARTISTS: fit_artists(data, known), **members}
    return {PROMPTS: prompts, EXEMPLARS: fit_exemplars(data, known, prompts), **members}


def scores_of(members: Mapping[str, Member], data: Labelled, rows: Indices) -> dict[str, Matrix]:
    return {
        name: np.vstack(
            [member.scores(data.channels[channel_read_by(name)][at]) for at in blocks_of(rows)]
        )
        for name, member in members.items()
    }


def blocks_of(rows: Indices) -> list[Indices]:
    return np.array_split(rows, -(-len(rows) // BLOCK))
