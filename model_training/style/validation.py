"""Testing the whole procedure on pictures that it has not seen, for the card and the report."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from brushprint.arrays import Indices, Matrix, Vector
from brushprint.parallel import map_in_order
from model_training.style import metrics
from model_training.style.experiment import SHIPPED, Setup, Tested, evaluate, fit
from model_training.style.labels import Labelled
from model_training.style.members import scores_of
from model_training.style.metrics import Ranking
from model_training.style.splitting import Split, rotated_splits

WELL_STOCKED = 130
"""Styles with this many pictures are also measured apart."""


@dataclass(frozen=True)
class Validation:
    rows: Indices
    probabilities: Matrix
    """What the shipped kind of model answered for `rows`."""
    figures: dict[str, Any]


def validate(setup: Setup, splits: Sequence[Split], artwork: Vector) -> Validation:
    data = setup.data
    results = list(map_in_order(partial(_test, setup), splits, "Validation"))
    rows = np.concatenate([split.test for split in splits])
    labels = data.labels[rows]

    def pooled(part: Callable[[Tested], Matrix]) -> Matrix:
        return np.vstack([part(result) for result in results]) * artwork[rows, None]

    def member_figures(name: str) -> dict[str, Any]:
        alone = pooled(lambda result: result.alone[name])
        figures = _mean_ap(data, rows, alone) | _well_stocked(data, rows, alone)
        figures["per_style"] = _by_style(data, Ranking(alone, labels).average_precisions())
        if name in results[0].added:
            without = Ranking(pooled(lambda result: result.added[name][0]), labels)
            with_it = Ranking(pooled(lambda result: result.added[name][1]), labels)
            figures["adds"] = with_it.mean() - without.mean()
        return figures

    shipped = pooled(lambda result: result.alone[SHIPPED])
    channels = {name: member_figures(name) for name in results[0].alone}
    accuracies = metrics.balanced_accuracies(shipped > 1 / len(data.styles), labels)
    random = np.random.default_rng(0).random(shipped.shape)
    figures = channels[SHIPPED] | {
        "tested": len(rows),
        "random": Ranking(random, labels).mean(),
        "balanced_accuracy": float(np.nanmean(accuracies)),
        "balanced_accuracy_per_style": _by_style(data, accuracies),
        "reliability": metrics.reliability(shipped, labels),
        "channels": channels,
    }
    return Validation(rows, shipped, figures)


def with_groups_shared(
    setup: Setup, channels: Sequence[str], artwork: Vector, sources: Sequence[str]
) -> dict[str, Any]:
    """The paper's kind of figure: other works by the same artists are in the training set.

    `sources` names where each picture came from, since some sources' labels are harder.
    """
    data = setup.data
    splits = rotated_splits(data, np.arange(len(data.labels)), setup.seed)
    parts = map_in_order(partial(_blended, setup, channels), splits, "Artists shared")
    rows = np.concatenate([split.test for split in splits])
    probabilities = np.vstack(list(parts)) * artwork[rows, None]
    reliability = metrics.reliability(probabilities, data.labels[rows])
    of_row, by_source = np.array(sources)[rows], {}
    for source, count in Counter(of_row.tolist()).most_common():
        if source and count >= WELL_STOCKED:
            among = of_row == source
            by_source[source] = {"tested": count} | _mean_ap(
                data, rows[among], probabilities[among]
            )
    figures = {"reliability": reliability, "by_source": by_source}
    return _mean_ap(data, rows, probabilities) | figures


def _test(setup: Setup, split: Split) -> Tested:
    return evaluate(setup, split, fit(setup, split, setup.linear_channels))


def _blended(setup: Setup, channels: Sequence[str], split: Split) -> Matrix:
    fitted = fit(setup, split, channels)
    return fitted.blend.probabilities(scores_of(fitted.members, setup.data, split.test))


def _mean_ap(
    data: Labelled, rows: Indices, scores: Matrix, styles: Indices | slice = slice(None)
) -> dict[str, Any]:
    ranking = Ranking(scores[:, styles], data.labels[rows][:, styles])
    return {"mean_ap": ranking.mean(), "interval": ranking.interval(data.groups[rows])}


def _well_stocked(data: Labelled, rows: Indices, scores: Matrix) -> dict[str, Any]:
    styles = np.flatnonzero(data.labels[data.testable].sum(axis=0) >= WELL_STOCKED)
    among = data.labels[rows][:, styles].any(axis=1)
    if not (2 <= len(styles) < len(data.styles) and among.any()):
        return {}
    figures = _mean_ap(data, rows[among], scores[among], styles)
    return {"well_stocked": figures | {"styles": len(styles)}}


def _by_style(data: Labelled, values: Vector) -> dict[str, float]:
    pairs = zip(data.styles, values.tolist(), strict=True)
    return {style: round(value, 4) for style, value in pairs if not np.isnan(value)}
