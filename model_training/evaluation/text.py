"""A trial for the terminal. The figures come last, where they stay in sight."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from brushprint.output import terminal_text
from model_training.evaluation.question import Mark, Table
from model_training.evaluation.tables import comparison_tables, heading_of, picture_rows
from model_training.evaluation.trial import Trial

_WIDTH = 96


def lines_of(trial: Trial) -> Iterator[str]:
    if pictures := picture_rows(trial):
        rows = [[label, *map(_cell, marks), path] for path, label, marks in pictures]
        yield from _aligned([["label", *map(heading_of, trial.results), "path"], *rows])
        yield ""
    for path, _, marks in pictures:
        for error in dict.fromkeys(mark.error for mark in marks if mark.error):
            yield f"error: {path}: {error}"
    for each in trial.left_out:
        yield f"left out: {each.path}: {each.detail}"
    yield f"{trial.question.title}: {len(trial.cases)} tried, {len(trial.left_out)} left out."
    for result in trial.results:
        yield from ("", heading_of(result))
        for note in result.notes:
            yield from _wrapped(note)
        for place, table in enumerate(result.measures.tables):
            yield from [""] * bool(place)
            yield from _table_lines(table)
    for heading, table in comparison_tables(trial):
        yield from ("", heading, *_table_lines(table))


def _cell(mark: Mark) -> str:
    return f"WRONG {mark.answer}" if mark.is_mistake else mark.answer


def _table_lines(table: Table) -> Iterator[str]:
    yield from (f"  {line}" for line in _aligned([table.headings, *table.rows]))
    yield from _wrapped(table.note)


def _wrapped(text: str) -> list[str]:
    return wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [list(map(terminal_text, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in cells]
