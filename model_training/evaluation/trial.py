"""One question put to one model or several, on the same pictures."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import compress
from typing import Any

import numpy as np

from brushprint.models.model import Model
from model_training.evaluation.answering import Answer, LeftOut, answer_all
from model_training.evaluation.paired_test import Comparison, compare
from model_training.evaluation.question import Case, Mark, Measures, Question, groups_of
from model_training.evaluation.trained_on import Memory


@dataclass(frozen=True)
class Result:
    """How one model did."""

    model: Model
    marks: list[Mark]
    """One for each of the trial's cases."""
    measures: Measures
    notes: list[str]

    def summary(self) -> dict[str, Any]:
        info = self.model.info
        identity = {"name": info.name, "id": info.id, "method": info.method}
        return {**identity, "rates": {}, **self.measures.figures, "notes": self.notes}


@dataclass(frozen=True)
class Trial:
    question: Question[Any]
    cases: list[Case]
    left_out: list[LeftOut]
    results: list[Result]

    @classmethod
    def of(cls, question: Question[Any], models: Sequence[Model]) -> Trial:
        """A picture that any of the models was trained on is left out for all of them."""
        memories = [(model, Memory(model)) for model in models]
        found = answer_all(question, memories)
        results = [
            _result(question, model, memory, found.cases, [its[place] for its in found.by_case])
            for place, (model, memory) in enumerate(memories)
        ]
        return cls(question, found.cases, found.left_out, results)

    @property
    def unjudged(self) -> dict[str, str]:
        """The pictures that every model refuses, each with a reason."""
        rows = zip(self.cases, *(result.marks for result in self.results), strict=True)
        return {
            str(case.path): marks[0].error for case, *marks in rows if all(it.error for it in marks)
        }

    def compare(self, baseline: Result, candidate: Result, margin: float) -> list[Comparison]:
        """A picture that only one of the two refuses counts against that one."""
        pairs = list(zip(baseline.marks, candidate.marks, strict=True))
        fair = [
            None not in (one.right, other.right) and not (one.error and other.error)
            for one, other in pairs
        ]
        if not (cases := list(compress(self.cases, fair))):
            return []
        before, after = np.array([[it.right for it in pair] for pair in compress(pairs, fair)]).T
        groups = groups_of(cases)
        return [
            compare(kind, before[rows], after[rows], groups[rows], margin)
            for kind, rows in self.question.parts(cases).items()
        ]

    def as_json(self, result: Result) -> dict[str, Any]:
        rows = [
            {"path": str(case.path), "label": case.label, "right": mark.right, **mark.fields}
            for case, mark in zip(self.cases, result.marks, strict=True)
        ]
        return result.summary() | {"left_out": list(map(asdict, self.left_out)), "pictures": rows}


def _result(
    question: Question[Any],
    model: Model,
    memory: Memory,
    cases: Sequence[Case],
    answers: Sequence[Answer],
) -> Result:
    marks, marked, said = [], [], []
    for case, answer in zip(cases, answers, strict=True):
        if answer.said is None:
            marks.append(Mark(False, "refused", 0, {"error": answer.error}))
            continue
        marks.append(mark := question.mark(model, case, answer.said))
        if mark.right is not None:
            marked.append(case)
            said.append(answer.said)
    measures = question.measure(model, marked, said) if marked else Measures()
    return Result(model, marks, measures, _notes(memory, cases, marks, is_measured=bool(marked)))


def _notes(
    memory: Memory, cases: Sequence[Case], marks: Sequence[Mark], *, is_measured: bool
) -> list[str]:
    notes = [] if is_measured else ["No picture is left to measure it on. Give other pictures."]
    if refused := sum(bool(mark.error) for mark in marks):
        notes.append(f"It refused {refused} of {len(marks)} pictures. Its figures are of the rest.")
    strange = [case.label for case, mark in zip(cases, marks, strict=True) if mark.right is None]
    if strange:
        labels = ", ".join(sorted(set(strange))[:20])
        notes.append(f"It has no right answer for {len(strange)} of the pictures: {labels}.")
    if not memory.knows_photographs:
        notes.append(
            "It keeps no codes of its training works, so other photographs of them may be among "
            "these pictures, and flatter it."
        )
    return notes
