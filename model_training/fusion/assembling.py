"""From the user's works to the table and folds that training needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from brushprint.arrays import Indices
from brushprint.errors import DataError
from brushprint.features.encoder import text, vision
from brushprint.features.extraction import Extraction
from brushprint.features.fusion_channels import EMBEDDING, EXTRACTION
from brushprint.models.authentication.likeness import Projection
from brushprint.models.authentication.work_kinds import REPAINTINGS
from brushprint.models.known_works import KnownWork
from brushprint.names import same_painter
from model_training.folds import group_numbers, grouped_folds, joined_groups
from model_training.fusion.background import Background
from model_training.fusion.copy_counts import MOST_ROWS, copies_for, repaintings_for
from model_training.fusion.duplicates import duplicate_works
from model_training.fusion.measuring import Measured, measure_channels, measure_files
from model_training.fusion.prompts import Prompts, prompt_directions
from model_training.fusion.table import AS_GIVEN, Table, encode
from model_training.kinds import OTHER_PAINTERS, OWN_WORKS, Kinds, kinds_of
from model_training.provenance import known_works
from model_training.works import Work

MIN_OWN_GROUPS = 8
MAX_WORKS = 10_000
LEAVE_ONE_OUT_UP_TO = 100
_MAX_FOLDS = 500
"""Nested validation fits once for every pair of folds."""
FOLD_COUNT = 10
_MANY_PAINTERS = 10
"""From this many rival painters on, each is left out whole."""


@dataclass(frozen=True)
class TrainingSet:
    extraction: Extraction
    works: Sequence[Work]
    kinds: Kinds
    files: list[Measured]
    table: Table
    projections: dict[str, Projection]
    prompts: Prompts
    known: list[KnownWork]
    """The user's works, then the background's."""
    duplicates: Indices
    """Shape (pairs, 2): works that show the same picture."""
    painters_left_out: bool
    """Whether all of a rival painter's works share a group."""


def assemble(
    works: Sequence[Work], artist: str, background: Background | None = None
) -> TrainingSet:
    """Measure the works and their copies as the background was, and add it to them."""
    kinds = kinds_of(works, artist)
    groups = group_numbers([work.group for work in works])
    _check_size(kinds, groups, artist)
    background = background or Background.read(EXTRACTION)
    extraction = background.extraction
    paths = [work.path for work in works if work.path]
    files = measure_files(paths, extraction, copies_for(len(works)))
    table = _table(works, kinds, files, background.projections)
    pairs = duplicate_works([file.layout for file in files], table[table.as_given].codes)
    groups = joined_groups(groups, pairs)
    _check_size(kinds, groups, artist)
    painters = _rival_painters(works, kinds)
    groups = joined_groups(groups, _pairs_within(painters.values()))
    repaintings = _repaintings(paths, np.flatnonzero(kinds == OWN_WORKS), background)
    table, repaintings = (replace(it, groups=groups[it.works]) for it in (table, repaintings))
    painters_groups = {name: int(groups[rows[0]]) for name, rows in painters.items()}
    others, other_works = background.beside(table, artist, painters_groups)
    vision.release()  # The fit needs the room.
    prompts = prompt_directions(artist, background.projections[EMBEDDING], extraction.encoder)
    text.release()
    return TrainingSet(
        extraction,
        works,
        kinds,
        files,
        table + repaintings + others,
        background.projections,
        prompts,
        known_works(works, kinds, [file.digest for file in files]) + other_works,
        pairs,
        painters_left_out=bool(painters),
    )


def _table(
    works: Sequence[Work],
    kinds: Kinds,
    files: Sequence[Measured],
    projections: dict[str, Projection],
) -> Table:
    shown = [(work, copy) for work, file in enumerate(files) for copy in file.channels]
    numbers, copies = map(np.array, zip(*shown, strict=True))
    fitted = np.ones(len(shown), bool)
    if len(shown) > MOST_ROWS:  # Each work lends either itself or its one copy.
        fitted = (copies == AS_GIVEN) == (numbers % 2 == 0)
    return Table(
        encode([files[work].channels[copy] for work, copy in shown], projections),
        kinds=kinds[numbers],
        made_by=np.array([work.made_by for work in works])[numbers],
        copies=copies,
        groups=numbers,
        works=numbers,
        digests=np.array([file.digest for file in files])[numbers],
        fitted=fitted,
    )


def _repaintings(paths: Sequence[Path], own: Indices, background: Background) -> Table:
    own, copies = repaintings_for(own)
    measured = measure_channels([paths[work] for work in own], background.extraction, copies)
    made = [it for _, channels in measured for it in channels.items()]
    numbers, blank = np.repeat(own, copies.drawn), np.full(len(made), "")
    return Table(
        encode([channels for _, channels in made], background.projections),
        kinds=np.full(len(made), REPAINTINGS),
        made_by=blank,
        copies=np.array([how for how, _ in made]),
        groups=numbers,
        works=numbers,
        digests=blank,
        fitted=np.ones(len(made), bool),
    )


def _rival_painters(works: Sequence[Work], kinds: Kinds) -> dict[str, list[int]]:
    """Each one's works, if there are painters enough to leave some out."""
    painters: dict[str, list[int]] = {}
    for row in np.flatnonzero(kinds == OTHER_PAINTERS).tolist():
        name = works[row].artist
        if name not in painters:
            painters[name] = next(
                (it for other, it in painters.items() if same_painter(name, other)), []
            )
        painters[name].append(row)
    return painters if len({rows[0] for rows in painters.values()}) >= _MANY_PAINTERS else {}


def _pairs_within(sets: Iterable[list[int]]) -> Indices:
    return np.array([(rows[0], row) for rows in sets for row in rows], int).reshape(-1, 2)


def plan_folds(table: Table, validation: str | None, seed: int) -> tuple[str, Indices]:
    """The scheme's name and each row's fold. The background is spread over the folds."""
    supplied = np.isin(table.groups, table.groups[table.supplied])
    if (validation or ("loo" if table.supplied.sum() <= LEAVE_ONE_OUT_UP_TO else "kfold")) == "loo":
        scheme, own_folds = "leave_one_out", group_numbers(table.groups[supplied])
    else:
        scheme = "k_fold"
        own_folds = grouped_folds(
            np.char.add(table.kinds, table.made_by)[supplied],
            table.groups[supplied],
            FOLD_COUNT,
            seed,
        )
    if (count := own_folds.max() + 1) > _MAX_FOLDS:
        raise DataError(
            f"With the fusion method, leave-one-out takes up to {_MAX_FOLDS} groups, and the data "
            f"has {count:,}. Use --validation kfold."
        )
    folds = np.empty(len(table), int)
    folds[supplied] = own_folds
    folds[~supplied] = grouped_folds(table.kinds[~supplied], table.groups[~supplied], count, seed)
    return scheme, folds


def _check_size(kinds: Kinds, groups: Indices, artist: str) -> None:
    own = kinds == OWN_WORKS
    if len(kinds) > MAX_WORKS:
        raise DataError(
            f"The fusion method takes up to {MAX_WORKS:,} works, and the data has {len(kinds):,}. "
            "Keep the artist's works and a sample of the rivals."
        )
    if (count := len(np.unique(groups[own]))) < MIN_OWN_GROUPS:
        raise DataError(
            f"The data has {count} different works or groups by {artist}; the fusion method "
            f"needs {MIN_OWN_GROUPS}, and does well from a few dozen. Add more."
        )
    if np.isin(kinds, [OWN_WORKS]).all():
        raise DataError(
            f"Every work is by {artist}. Add rivals: works by painters who could be mistaken "
            "for the artist, or imitations."
        )
