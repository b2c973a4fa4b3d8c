"""Evaluating models of many painters, by the measures that they were trained on."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from brushprint.arrays import Mask
from brushprint.models.model import Figures
from brushprint.models.painters.model import PaintersModel
from brushprint.models.painters.results import Painters
from brushprint.names import Match, display_name, match_name
from model_training.aliases import Aliases
from model_training.evaluation.question import (
    Case,
    Mark,
    Measures,
    Said,
    Table,
    groups_of,
    share_cells,
)
from model_training.painters.figures import SURE, confusions, figures, per_painter, reliability
from model_training.roster import roster
from model_training.works import Work

_UNKNOWN = -1
_SHARES = {
    "first": "the right painter is first",
    "first_three": "among the first three",
    "sure": f"the first has {SURE:.0%} or more",
    "sure_right": "and is then right",
    "unknown_named": "an unknown painter's work gets so sure a name",
}


class PaintersQuestion:
    title = "Painters"

    def __init__(
        self, models: Sequence[PaintersModel], works: Sequence[Work], aliases: Aliases
    ) -> None:
        said = roster((work.artist for work in works if work.artist), aliases=aliases)
        labels = {name: display_name(named.painter or name) for name, named in said.items()}
        self.cases = [Case.of(work, labels.get(work.artist, "no painter")) for work in works]
        painters = {named.painter for named in said.values()} - {""}
        self._columns = {
            model.info.id: {
                display_name(painter): column
                for painter, column in _columns(model, painters, aliases).items()
            }
            for model in models
        }

    def keep(self, result: Painters) -> Said:
        probabilities = {painter.name: painter.probability for painter in result.painters}
        return {"painters": probabilities, "unknown": result.unknown}

    def mark(self, model: PaintersModel, case: Case, said: Said) -> Mark:
        """For a painter whom the model does not know, it is right to be sure of no name."""
        column = self._columns[model.info.id].get(case.label)
        first, probability = next(iter(said["painters"].items()))
        fields = {"painter": first, "probability": probability, "unknown": said["unknown"]}
        if column is None:
            right = None
        elif column == _UNKNOWN:
            right = probability < SURE
        else:
            own = said["painters"][list(model.card.painters)[column]]
            fields["rank_of_label"] = sum(each >= own for each in said["painters"].values())
            right = fields["rank_of_label"] == 1
        answer = f"{model.card.painters[first]} {probability:.0%}, unknown {said['unknown']:.0%}"
        return Mark(right, answer, probability, fields)

    def measure(
        self, model: PaintersModel, cases: Sequence[Case], said: Sequence[Said]
    ) -> Measures:
        names, groups = list(model.card.painters), groups_of(cases)
        truth = np.array([self._columns[model.info.id][case.label] for case in cases])
        probabilities = np.array([[*map(it["painters"].get, names), it["unknown"]] for it in said])
        strangers = {case.label for case, it in zip(cases, truth, strict=True) if it == _UNKNOWN}
        measures = figures(probabilities, truth, groups) | {
            "reliability": reliability(probabilities, truth, groups),
            "per_painter": per_painter(probabilities, truth, groups, names),
            "confusions": confusions(probabilities, truth, names),
            "unknown_painters": sorted(strangers),
        }
        return Measures({"measures": measures}, _tables(measures, model.card.painters))

    def parts(self, cases: Sequence[Case]) -> dict[str, Mask]:
        """A painter whom only some of the models know, or may know, is in neither."""
        columns = [[its.get(case.label) for its in self._columns.values()] for case in cases]
        parts = {
            "known_painters": np.array([{None, _UNKNOWN}.isdisjoint(row) for row in columns]),
            "unknown_painters": np.array([set(row) == {_UNKNOWN} for row in columns]),
        }
        return {kind: rows for kind, rows in parts.items() if rows.any()}


def _columns(model: PaintersModel, painters: Collection[str], aliases: Aliases) -> dict[str, int]:
    """Each painter's place in the model. One who only may be among them has none."""
    places = {it: place for place, pair in enumerate(model.card.painters.items()) for it in pair}
    columns = {}
    for painter, named in roster(painters, list(places), aliases).items():
        if named.painter in places:
            columns[painter] = places[named.painter]
        elif not any(match_name(painter, it) in (Match.SAME, Match.AMBIGUOUS) for it in places):
            columns[painter] = _UNKNOWN
    return columns


def _tables(measures: Figures, labels: Mapping[str, str]) -> list[Table]:
    def cells(share: Figures) -> list[str]:
        return share_cells(round(share["rate"] * share["total"]), share)

    shares = [[words, *cells(measures[it])] for it, words in _SHARES.items() if it in measures]
    bands = [[f"{band['mean']:.0%}", *cells(band)] for band in measures["reliability"]]
    painters = [[labels[each["name"]], *cells(each)] for each in measures["per_painter"]]
    strangers = ", ".join(measures["unknown_painters"])
    rest = ["rate", "95% interval"]
    tables = [
        Table(["how often", "pictures", *rest], shares, strangers and f"Unknown: {strangers}."),
        Table(["stated probability", "right", *rest], bands),
        Table(["painter", "first", *rest], painters),
    ]
    return [table for table in tables if table.rows]
