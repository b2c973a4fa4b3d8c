"""Which five of the candidate scores a model gets."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix
from brushprint.errors import DataError
from brushprint.features.fusion_channels import TEXTURE
from brushprint.models.authentication.fusion import OVERALL, Candidate, candidates_of
from brushprint.models.authentication.work_kinds import (
    EVERYTHING_ELSE,
    HAND_MADE,
    IMITATIONS,
    MACHINE_MADE,
    OTHER_PAINTERS,
    REPAINTINGS,
)
from model_training.kinds import Kinds
from model_training.selection import FEATURE_COUNT, choose_columns, kind_weights

GUARDS = {Candidate(OVERALL, REPAINTINGS): 1.0, Candidate(TEXTURE, REPAINTINGS): 0.5}
"""What protects a model that has few imitations, and each one's part in that."""
_ENOUGH_IMITATIONS = 20
_AGAINST_IMITATIONS = [Candidate(OVERALL, kind) for kind in (HAND_MADE, MACHINE_MADE, IMITATIONS)]
"""Imitations are too few to choose a channel by: the choice would change from fold to fold."""
_FOR_THE_HEAT_MAP = [Candidate(channel, IMITATIONS) for channel in ("early_layers", "late_layers")]
_AGAINST_ART = (OTHER_PAINTERS, EVERYTHING_ELSE)


def worth_learning(
    channels: Iterable[str], kinds: Collection[str], pinned: Sequence[str] | None
) -> list[Candidate]:
    """Of the candidates that have rivals among these kinds, those that a model may use."""
    wanted = {*GUARDS, *_AGAINST_IMITATIONS, *_FOR_THE_HEAT_MAP}
    possible = {
        name: candidate
        for name, candidate in candidates_of(channels).items()
        if candidate.rival in (*kinds, EVERYTHING_ELSE)
    }
    if absent := set(pinned or ()) - set(possible):
        raise DataError(
            f"The data has no rivals for {', '.join(sorted(absent))}. "
            f"Add them, or choose from: {', '.join(possible)}."
        )
    return [
        candidate
        for name, candidate in possible.items()
        if candidate.rival in _AGAINST_ART or candidate in wanted or name in (pinned or ())
    ]


def choose_five(
    values: Matrix, own: Mask, kinds: Kinds, imitations: int, candidates: list[Candidate]
) -> Indices:
    """Scores against imitations, after those that best tell the artist from other art.

    `imitations` counts the real ones, without their copies. One of the five is a texture score.
    """
    fixed = [it for it in _AGAINST_IMITATIONS if it in candidates and imitations][:2]
    if imitations < _ENOUGH_IMITATIONS:
        fixed = [*fixed[:1], *(it for it in GUARDS if it in candidates)]
    free = np.flatnonzero([candidate.rival in _AGAINST_ART for candidate in candidates])
    has_texture = any(candidate.channel == TEXTURE for candidate in fixed)
    art = kinds != IMITATIONS
    chosen = choose_columns(
        values[np.ix_(art, free)],
        own[art],
        count=FEATURE_COUNT - len(fixed),
        weights=kind_weights(own[art], kinds[art]),
        one_of=np.array([has_texture or candidates[it].channel == TEXTURE for it in free]),
        capped=True,
    )
    return np.array([*free[chosen], *map(candidates.index, fixed)])
