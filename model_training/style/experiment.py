"""One split's worth of training. No label of its test rows is used for any choice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix
from brushprint.features.concepts import AGGREGATES, CONTENT
from brushprint.models.style.scorers import CODE, Blend, Member, Prompts
from model_training.folds import grouped_folds, splits
from model_training.style.blending import fit_blend, select_blend
from model_training.style.labels import Labelled
from model_training.style.members import choose_recipe, fit_members, scores_of
from model_training.style.solvers import Recipe
from model_training.style.splitting import Split

LATE_FUSION, BY_CONTENT, SHIPPED = "late fusion", "fusion × content", "blend"
_INNER_FOLDS = 4


@dataclass(frozen=True)
class Setup:
    data: Labelled
    texts: Prompts
    solver: str | None
    seed: int
    named: Sequence[tuple[int, int]] = ()
    """Pairs of a row of `texts` and a group whose painter that text names."""

    @property
    def linear_channels(self) -> list[str]:
        return [name for name in self.data.channels if name != CODE]

    def texts_for(self, rows: Indices) -> Prompts:
        """Without the names of painters who are held out, which would give their styles away."""
        present, kept = set(self.data.groups[rows].tolist()), np.ones_like(self.texts.offsets, bool)
        kept[[text for text, group in self.named if group not in present]] = False
        starts = (np.cumsum(kept) - kept)[self.texts.starts]
        return Prompts(self.texts.directions[kept], self.texts.offsets[kept], starts)


@dataclass(frozen=True)
class Fitted:
    rows: Indices
    """The training rows, then the validation rows."""
    recipes: dict[str, Recipe]
    members: dict[str, Member]
    blend: Blend
    held_out: dict[str, Matrix]
    """Each member's scores of `rows` with their groups left out, then, if there are artists,
    once more with only the picture left out: a model meets both new artists and known ones."""
    held_out_labels: Mask


@dataclass(frozen=True)
class Tested:
    """Probabilities for a split's test rows."""

    alone: dict[str, Matrix]
    """From each member, and from each fusion."""
    added: dict[str, tuple[Matrix, Matrix]]
    """For each member, from the blend without it and with it."""


def fit(setup: Setup, split: Split, channels: Sequence[str]) -> Fitted:
    data = setup.data
    recipes = {channel: choose_recipe(data, channel, split, setup.solver) for channel in channels}
    rows = np.concatenate([split.training, split.validation])
    groupings = [data.groups[rows], rows] if data.grouped else [data.groups[rows]]
    passes = [_held_out_scores(setup, rows, groups, recipes) for groups in groupings]
    held_out = {name: np.vstack([scores[name] for scores in passes]) for name in passes[0]}
    labels = np.vstack([data.labels[rows]] * len(passes))
    members = fit_members(data, rows, recipes, setup.texts_for(rows))
    blend = select_blend(held_out, labels, data.exclusive)
    return Fitted(rows, recipes, members, blend, held_out, labels)


def evaluate(setup: Setup, split: Split, fitted: Fitted) -> Tested:
    scores = scores_of(fitted.members, setup.data, split.test)

    def blended(names: Sequence[str]) -> Matrix:
        if not names:
            return np.zeros(setup.data.labels[split.test].shape)
        chosen = {name: fitted.held_out[name] for name in names}
        blend, _ = fit_blend(chosen, fitted.held_out_labels, setup.data.exclusive)
        return blend.probabilities(scores)

    shipped, used = fitted.blend.probabilities(scores), list(fitted.blend.weights)
    added = {
        name: (blended([other for other in used if other != name]), shipped)
        if name in used
        else (shipped, blended([*used, name]))
        for name in scores
    }
    alone = {name: blended([name]) for name in scores}
    return Tested(alone | _paper_fusions(setup, split, fitted, scores) | {SHIPPED: shipped}, added)


def _held_out_scores(
    setup: Setup, rows: Indices, groups: Indices, recipes: Mapping[str, Recipe]
) -> dict[str, Matrix]:
    data = setup.data
    found: dict[str, Matrix] = {}
    folds = grouped_folds(data.rarest_styles()[rows], groups, _INNER_FOLDS, setup.seed)
    for kept, left_out in splits(folds):
        members = fit_members(data, rows[kept], recipes, setup.texts_for(rows[kept]))
        for name, scores in scores_of(members, data, rows[left_out]).items():
            found.setdefault(name, np.empty(data.labels[rows].shape, np.float32))[left_out] = scores
    return found


def _paper_fusions(
    setup: Setup, split: Split, fitted: Fitted, test_scores: Mapping[str, Matrix]
) -> dict[str, Matrix]:
    """Second-stage classifiers on all the channels' confidences, alone and times the content."""
    data, known = setup.data, len(fitted.rows)
    rows = np.concatenate([fitted.rows, split.test])
    confidences = np.hstack(
        [np.vstack([fitted.held_out[name][:known], test_scores[name]]) for name in fitted.recipes]
    )
    content = data.channels[CONTENT][rows, -len(AGGREGATES) :]
    # The plain confidences stay in, or a picture with none of the four would have no features.
    by_content = np.hstack([confidences, *(confidences * column[:, None] for column in content.T)])
    stacked = replace(
        data,
        labels=data.labels[rows],
        groups=data.groups[rows],
        channels={LATE_FUSION: confidences, BY_CONTENT: by_content},
    )
    inner = Split(*np.split(np.arange(len(rows)), [len(split.training), known]))
    recipes = {name: choose_recipe(stacked, name, inner, setup.solver) for name in stacked.channels}
    members = fit_members(stacked, np.arange(known), recipes)
    link = Blend({}, [], data.exclusive).link
    return {name: link(scores) for name, scores in scores_of(members, stacked, inner.test).items()}
