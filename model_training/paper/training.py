"""Train, validate and freeze a model by the paper's method."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix
from brushprint.errors import DataError
from brushprint.features.tight_frame import FEATURE_NAMES
from brushprint.models.artifact import write_artifact
from brushprint.models.authentication.paper import (
    MARGIN,
    SIZE_TOLERANCE,
    SMALLEST_INTERIOR,
    PaperCard,
    PaperExtraction,
)
from brushprint.models.authentication.reference import WHOLE_WORKS
from brushprint.models.authentication.rule import Rule
from brushprint.models.known_works import KnownWorks
from model_training.caveats import NO_BETTER_THAN_CHANCE, caveats
from model_training.evidence import reference_of
from model_training.folds import group_numbers, grouped_folds
from model_training.kinds import OWN_WORKS, kinds_of
from model_training.options import TrainingOptions
from model_training.outcomes import rows_by_kind
from model_training.paper.experiments import Experiments, run_experiments
from model_training.paper.measuring import Measurements, measure
from model_training.provenance import describe_data, known_works
from model_training.report import write_report
from model_training.selection import most_accurate_threshold, pin, threshold_interval
from model_training.shares import share_of
from model_training.works import Work

LEAVE_ONE_OUT_UP_TO = 500
FOLD_COUNT = 10


def train_paper(works: Sequence[Work], options: TrainingOptions) -> PaperCard:
    pinned = _pinned_columns(options.features)
    extraction = _extraction(works, options.working_size)
    kinds = kinds_of(works, options.artist)
    own = kinds == OWN_WORKS
    measured = measure(works, extraction)
    scheme, folds = _plan_folds(works, measured.rows, own, options)

    experiments = run_experiments(measured, own, folds, pinned)
    if not options.force:
        experiments.headline.require_better_than_chance()
    bootstraps = experiments.bootstrap(options.bootstrap, options.seed)
    validation = {
        "scheme": scheme,
        "folds": len(np.unique(folds)),
        "seed": options.seed,
        scheme: experiments.nested.figures(),
        **experiments.figures(),
        "bootstrap": {"samples": options.bootstrap}
        | {name: result.figures() for name, result in bootstraps.items()},
    }
    rule = _freeze(measured.rows, own, experiments.columns, options.seed)
    parts = rows_by_kind(kinds, [work.made_by for work in works], np.ones(len(works), bool))
    groups = group_numbers([work.group for work in works])
    accepted = experiments.headline.accepted
    rates = validation["rates"] = {
        kind: {"accepted": int(accepted[rows].sum()), **share_of(accepted[rows], groups[rows])}
        for kind, rows in parts.items()
    }
    samples = experiments.headline.samples(parts, groups)
    reference, validation["evidence"] = reference_of(samples, rule.threshold, options.seed)
    card = PaperCard(
        method="paper",
        artist=options.artist,
        features=list(rule.features),
        scales=rule.scales.tolist(),
        center=rule.center.tolist(),
        threshold=rule.threshold,
        threshold_interval=rule.threshold_interval,
        validated=experiments.headline.accuracy(scheme),
        extraction=extraction,
        accepted_short_sides=_accepted_short_sides(measured, extraction),
        validation=validation,
        data=describe_data(works, kinds),
        limits=[*_limits(experiments, rates, measured, extraction), *options.notes],
    )
    known = KnownWorks.of(known_works(works, kinds, measured.digests))
    arrays = reference.arrays(WHOLE_WORKS) | known.arrays() | measured.details
    write_artifact(options.out, card, arrays)
    write_report(
        "paper_report.html",
        options.out,
        works,
        kinds,
        experiments.headline,
        bootstraps=bootstraps,
    )
    return card


def _pinned_columns(names: Sequence[str] | None) -> Indices | None:
    if names is None:
        return None
    if not names or not set(names) <= set(FEATURE_NAMES) or len(set(names)) < len(names):
        raise DataError(
            f"--features {','.join(names)} is not understood. Name each feature once, "
            "from mean_0 to mean_17, std_0 to std_17 and tail_0 to tail_17."
        )
    return np.array([FEATURE_NAMES.index(name) for name in names])


def _extraction(works: Sequence[Work], working_size: int | None) -> PaperExtraction:
    if working_size is not None:
        if working_size < (smallest := 2 * MARGIN + SMALLEST_INTERIOR):
            raise DataError(
                f"--working-size {working_size} leaves too little inside the {MARGIN} px margin. "
                f"Give {smallest} or more."
            )
        if any(work.path is None for work in works):
            raise DataError(
                "--working-size cannot change the features in a table. "
                "Train from the pictures, or leave it out."
            )
    return PaperExtraction(working_size)


def _plan_folds(
    works: Sequence[Work], rows: Matrix, own: Mask, options: TrainingOptions
) -> tuple[str, Indices]:
    # Works with the very same features are one picture, whatever their names and groups say.
    folds = group_numbers([work.group for work in works], [row.tobytes().hex() for row in rows])
    scheme = "leave_one_out"
    if (options.validation or ("loo" if len(works) <= LEAVE_ONE_OUT_UP_TO else "kfold")) == "kfold":
        scheme, folds = "k_fold", grouped_folds(own, folds, FOLD_COUNT, options.seed)
    for side, whose in ((own, f"by {options.artist}"), (~own, "by others")):
        if len(np.unique(folds[side])) < 2:
            raise DataError(
                f"Validation needs works {whose} in at least two groups, and the data has "
                f"{side.sum()} in {len(np.unique(folds[side]))}. Add more, different works."
            )
    return scheme, folds


def _freeze(rows: Matrix, own: Mask, columns: Indices, seed: int) -> Rule:
    selection = pin(rows, own, columns)
    distances = selection.distances(rows)
    return Rule(
        features=tuple(FEATURE_NAMES[column] for column in columns),
        scales=selection.scales,
        center=selection.center,
        threshold=most_accurate_threshold(distances, own),
        threshold_interval=threshold_interval(distances, own, most_accurate_threshold, seed),
    )


def _accepted_short_sides(
    measured: Measurements, extraction: PaperExtraction
) -> tuple[int, int] | None:
    if extraction.working_size or not (sides := measured.short_sides):
        return None
    return min(sides) // SIZE_TOLERANCE, max(sides) * SIZE_TOLERANCE


def _limits(
    experiments: Experiments,
    rates: Mapping[str, Any],
    measured: Measurements,
    extraction: PaperExtraction,
) -> list[str]:
    figures = experiments.headline.figures()
    limits = [
        *caveats(rates),
        f"On works it had not seen, it accepted {figures['true_positive_rate']:.0%} of the "
        f"artist's own and {1 - figures['true_negative_rate']:.0%} of the others.",
        "The paper's method is meant for uniform, high-resolution scans of paintings. It sees "
        "only fine grey texture, and cannot tell a painting from any other picture.",
    ]
    if not experiments.headline.beats_chance():
        limits.insert(0, NO_BETTER_THAN_CHANCE)
    if measured.short_sides is None:
        limits.append(
            "It was trained from a table, so it cannot check that a picture's resolution is like "
            "that of the scans behind the table."
        )
    elif extraction.working_size is None:
        limits.append("It reads native resolution, so a scan's size and sharpness affect it.")
    return limits
