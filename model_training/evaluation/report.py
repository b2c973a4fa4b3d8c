"""The HTML report of an evaluation."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from brushprint.files import write_atomically
from brushprint.pages import render
from model_training.evaluation.tables import comparison_tables, heading_of, picture_rows
from model_training.evaluation.trial import Result, Trial
from model_training.report import thumbnail

_MISTAKES_SHOWN = 12


def write_report(path: Path, trials: Sequence[Trial]) -> None:
    page = render(
        "evaluation_report.html",
        package="model_training",
        trials=trials,
        data=dict.fromkeys(case.work.origin for case in trials[0].question.cases),
        heading_of=heading_of,
        comparison_tables=comparison_tables,
        picture_rows=picture_rows,
        worst_mistakes=_worst_mistakes,
    )
    write_atomically(path, page.encode(errors="backslashreplace"))


def _worst_mistakes(trial: Trial, result: Result) -> list[dict[str, Any]]:
    pairs = zip(trial.cases, result.marks, strict=True)
    wrong = [(case, mark) for case, mark in pairs if mark.is_mistake]
    return [
        {"case": case, "mark": mark, "thumbnail": thumbnail(case.path)}
        for case, mark in sorted(wrong, key=lambda pair: -pair[1].sureness)[:_MISTAKES_SHOWN]
    ]
