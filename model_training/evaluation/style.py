"""Evaluating style models, by the measures that they were trained on."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from brushprint.arrays import Mask
from brushprint.errors import DataError
from brushprint.models.model import Figures
from brushprint.models.style.model import StyleModel
from brushprint.models.style.names import find_style
from brushprint.models.style.results import Styles
from brushprint.names import name_key
from model_training.evaluation.question import (
    Case,
    Mark,
    Measures,
    Said,
    Table,
    groups_of,
    share_cells,
)
from model_training.shares import share_of
from model_training.style import metrics
from model_training.style.labels import MIN_PICTURES, style_names
from model_training.works import Work


class StyleQuestion:
    title = "Styles"

    def __init__(self, models: Sequence[StyleModel], works: Sequence[Work]) -> None:
        rows = defaultdict(list)  # A picture may stand on one row for each of its styles.
        for work in works:
            rows[os.path.realpath(work.path or "")].append(work)
        self.cases = [Case.of(its[0], _label(its)) for its in rows.values()]
        labels = {case.label for case in self.cases}
        self._styles = {model.info.id: _styles_of(model, labels) for model in models}

    def keep(self, result: Styles) -> Said:
        return {style.name: style.score for style in result.styles}

    def mark(self, model: StyleModel, case: Case, said: Said) -> Mark:
        own, (first, score) = self._styles[model.info.id][case.label], next(iter(said.items()))
        rank = min((rank for rank, name in enumerate(said, 1) if name in own), default=None)
        fields = {"style": first, "score": score, "rank_of_label": rank}
        return Mark(rank == 1 if rank else None, f"{first} {score:.0%}", score, fields)

    def measure(self, model: StyleModel, cases: Sequence[Case], said: Sequence[Said]) -> Measures:
        styles, groups = model.card.styles, groups_of(cases)
        own = (self._styles[model.info.id][case.label] for case in cases)
        labels = np.array([np.isin(styles, list(each)) for each in own])
        scores = np.array([[each[style] for style in styles] for each in said])
        hits = np.take_along_axis(labels, np.argsort(-scores, kind="stable"), axis=1)
        found = {"first": hits[:, 0], "first_three": hits[:, :3].sum(axis=1) > 0}
        shares = {
            name: {"count": int(events.sum()), **share_of(events, groups)}
            for name, events in found.items()
        }
        bands = metrics.reliability(scores, labels)
        measures: Figures = {**shares, "reliability": bands}
        rows = [
            [name, *share_cells(share["count"], share)]
            for name, share in zip(("first", "in the first three"), shares.values(), strict=True)
        ]
        tables = [Table(["the right style is", "pictures", "rate", "95% interval"], rows)]
        if labels.any(axis=0).sum() > 1:  # Of one style alone, every ranking is perfect.
            ranking = metrics.Ranking(scores, labels)
            counts = labels.sum(axis=0).tolist()
            precisions = zip(styles, counts, ranking.average_precisions().tolist(), strict=True)
            per_style = {style: (count, value) for style, count, value in precisions if count}
            mean, (low, high) = ranking.mean(), ranking.interval(groups)
            # Resampling cannot vary a perfect ranking, or a style of one picture.
            is_spread = low < high and np.median([it for it in counts if it]) >= MIN_PICTURES
            spread = f" ({low:.3f} to {high:.3f})" if is_spread else ""
            measures |= {
                "mean_ap": mean,
                "interval": [low, high] if is_spread else None,
                "per_style": {style: value for style, (_, value) in per_style.items()},
            }
            rows = [["mean", str(len(cases)), f"{mean:.3f}{spread}"]]
            rows += [[style, str(count), f"{it:.3f}"] for style, (count, it) in per_style.items()]
            note = "As if all these styles were equally common. An interval is of 95%."
            tables.append(Table(["style", "pictures", "average precision"], rows, note))
        note = "Of the first style, as if all these styles were equally common."
        rows = [[f"{band[name]:.0%}" for name in ("score", "right", "share")] for band in bands]
        tables.append(Table(["stated probability", "right", "share of the pictures"], rows, note))
        return Measures({"measures": measures}, tables)

    def parts(self, cases: Sequence[Case]) -> dict[str, Mask]:
        return {"first_style": np.ones(len(cases), bool)}


def _label(rows: Sequence[Work]) -> str:
    names = {name_key(name): name for work in rows for name in style_names(work.style)}
    return "; ".join(names[key] for key in sorted(names))


def _styles_of(model: StyleModel, labels: set[str]) -> dict[str, set[str]]:
    """For each label, those of its styles that the model knows, in the model's spelling."""

    @cache
    def spelled(name: str) -> str:
        with suppress(DataError):
            return find_style(name, model.card.styles, model.card.aliases)
        return ""

    known = {
        label: set(map(spelled, style_names(label))) & set(model.card.styles) for label in labels
    }
    if not any(known.values()):
        raise DataError(
            f"The data names none of the styles of {model.info.name}. Label the pictures, by "
            f"subfolder or in a `style` column, with these: {', '.join(model.card.styles)}."
        )
    return known
