"""Train, validate and freeze a model by the fusion method."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from brushprint.errors import DataError
from brushprint.features.fusion_channels import EXTRACTION, REVISIONS, SMALLEST_SIDE
from brushprint.models.artifact import write_artifact
from brushprint.models.authentication.fusion import FusionCard, Levels, candidates_of, fusion_arrays
from brushprint.models.authentication.recognition import fingerprint_arrays
from brushprint.models.authentication.reference import DETAILS, WHOLE_WORKS
from brushprint.models.authentication.rule import Rule
from brushprint.models.known_works import KnownWorks
from model_training.evidence import reference_of
from model_training.feature_cache import Arrays
from model_training.fusion.assembling import TrainingSet, assemble, plan_folds
from model_training.fusion.figures import validation_figures
from model_training.fusion.fitted_rule import accepting_threshold
from model_training.fusion.limits import limits
from model_training.fusion.scores import OVERALL_SHARES
from model_training.fusion.table import DETAIL
from model_training.fusion.validation import NestedValidation, validate_nested
from model_training.options import TrainingOptions
from model_training.outcomes import Outcomes
from model_training.provenance import describe_data
from model_training.report import write_report
from model_training.selection import threshold_interval
from model_training.thumbnails import thumbnails_of
from model_training.works import Work

_FLOOR_QUANTILE = 0.05


def train_fusion(works: Sequence[Work], options: TrainingOptions) -> FusionCard:
    _check(options)
    data = assemble(works, options.artist)
    scheme, folds = plan_folds(data.table, options.validation, options.seed)
    nested = validate_nested(data.table, folds, data.prompts, options.features)
    return freeze(data, nested, scheme, options, {})


def freeze(
    data: TrainingSet,
    nested: NestedValidation,
    scheme: str,
    options: TrainingOptions,
    more_figures: Mapping[str, Any],
) -> FusionCard:
    """Write the model and its report."""
    table, headline = nested.table, supplied_outcomes(nested)
    if not options.force:
        headline.require_better_than_chance()
    validation = {
        "scheme": scheme,
        "folds": len(nested.chosen),
        "seed": options.seed,
        scheme: headline.figures(),
        **validation_figures(data, nested),
        **more_figures,
    }
    background = Counter(table.kinds[table.as_given & ~table.supplied].tolist())
    rule = _rule(nested, options.seed)
    references: Arrays = {}
    for of, figures, rows in (
        (WHOLE_WORKS, "evidence", table.as_given),
        (DETAILS, "detail_evidence", table.copies == DETAIL),
    ):
        if (rows & table.own).any():
            samples = nested.outcomes.samples(table.rows_by_kind(rows), table.groups)
            reference, validation[figures] = reference_of(samples, rule.threshold, options.seed)
            references |= reference.arrays(of)
    card = FusionCard(
        method="fusion",
        artist=options.artist,
        features=list(rule.features),
        scales=rule.scales.tolist(),
        center=rule.center.tolist(),
        threshold=rule.threshold,
        threshold_interval=rule.threshold_interval,
        validated=headline.accuracy(scheme),
        extraction=data.extraction,
        smallest_side=SMALLEST_SIDE,
        scores=_levels(nested),
        overall=OVERALL_SHARES,
        validation=validation,
        data=replace(describe_data(data.works, data.kinds), background=dict(background)),
        limits=[*limits(validation, headline.beats_chance()), *options.notes],
    )
    fitted = table[table.fitted]
    known = KnownWorks.of(data.known, fitted.digests)
    if options.thumbnails:
        digests = [file.digest for file in data.files]
        known = replace(known, thumbnails=thumbnails_of(data.works, digests))
    arrays = {
        **fusion_arrays(data.projections, fitted.codes, nested.scores.learned),
        **references,
        **fingerprint_arrays(list({it.digest: it.fingerprint for it in data.files}.values())),
        **known.arrays(),
    }
    write_artifact(options.out, card, arrays)
    duplicates = [[data.works[work].name for work in pair] for pair in data.duplicates]
    write_report(
        "fusion_report.html",
        options.out,
        data.works,
        data.kinds,
        headline,
        duplicates=duplicates,
    )
    return card


def supplied_outcomes(nested: NestedValidation) -> Outcomes:
    """The user's own files only: the background would flatter the figures."""
    rows, outcomes = nested.table.supplied, nested.outcomes
    return Outcomes(outcomes.own[rows], outcomes.distances[rows], outcomes.thresholds[rows])


def _check(options: TrainingOptions) -> None:
    if options.working_size not in (None, EXTRACTION.working_size):
        raise DataError(
            f"The fusion method always works at {EXTRACTION.working_size} px. "
            "Leave out --working-size, or add --method paper."
        )
    names, candidates = options.features, candidates_of(REVISIONS[EXTRACTION.channels])
    if names is not None and not 0 < len(names) == len(set(names) & set(candidates)):
        raise DataError(
            f"--features {','.join(names)} is not understood. "
            f"Name each feature once, from: {', '.join(candidates)}."
        )


def _rule(nested: NestedValidation, seed: int) -> Rule:
    fitted, table = nested.rule, nested.table
    distances = fitted.distances(nested.values)[table.supplied]
    place = partial(accepting_threshold, fitted.accepted_share)
    low, high = threshold_interval(distances, table.own[table.supplied], place, seed)
    return Rule(
        features=tuple(nested.scores.candidates[it].name for it in fitted.columns),
        scales=fitted.scales,
        center=fitted.center,
        threshold=fitted.threshold,
        threshold_interval=(min(low, fitted.threshold), max(high, fitted.threshold)),
    )


def _levels(nested: NestedValidation) -> dict[str, Levels]:
    floors = np.quantile(nested.values[nested.table.own], _FLOOR_QUANTILE, axis=0)
    levels = zip(nested.scores.candidates, nested.rule.caps.tolist(), floors.tolist(), strict=True)
    return {candidate.name: Levels(cap, floor) for candidate, cap, floor in levels}
