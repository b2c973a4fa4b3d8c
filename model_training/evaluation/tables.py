"""A trial's comparisons and pictures as tables, for the terminal and the report alike."""

from brushprint.pages import words
from model_training.evaluation.paired_test import MARGIN, Comparison, pictures_needed
from model_training.evaluation.question import Mark, Table
from model_training.evaluation.trial import Result, Trial


def heading_of(result: Result) -> str:
    """With the id, since two versions of a model often share a name."""
    return f"{result.model.info.name} ({result.model.info.id[:8]})"


def comparison_tables(trial: Trial) -> list[tuple[str, Table]]:
    """Each later model against the first, under its heading."""
    baseline, *candidates = trial.results
    headings = ["kind", "finding", "pictures", "gains", "loses", "points", "90% interval"]
    note = (
        f"“No worse” rules out a loss of {100 * MARGIN:g} points of accuracy, at p ≤ 0.05. That "
        f"takes {pictures_needed(MARGIN)} unrelated pictures if the two agree on them all."
    )
    return [
        (f"{heading_of(candidate)} against {heading_of(baseline)}", Table(headings, rows, note))
        for candidate in candidates
        if (rows := list(map(_cells, trial.compare(baseline, candidate, MARGIN))))
    ]


def picture_rows(trial: Trial) -> list[tuple[str, str, list[Mark]]]:
    """Each picture's path, its label, and each model's mark."""
    rows = zip(trial.cases, *(result.marks for result in trial.results), strict=True)
    return [(str(case.path), words(case.label), marks) for case, *marks in rows]


def _cells(comparison: Comparison) -> list[str]:
    low, high = comparison.interval
    return [
        words(comparison.kind),
        words(comparison.finding),
        *map(str, (comparison.pictures, comparison.gained, comparison.lost)),
        f"{100 * comparison.difference:+.1f}",
        f"{100 * low:+.1f} to {100 * high:+.1f}",
    ]
