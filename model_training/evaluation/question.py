"""What evaluation needs to know of a kind of model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from markupsafe import Markup

from brushprint.arrays import Indices, Mask
from brushprint.errors import DataError
from brushprint.models.model import Figures, Model
from model_training.folds import group_numbers
from model_training.works import Work

type Said = dict[str, Any]
"""The part of a model's answer that is marked, in its JSON form."""


@dataclass(frozen=True)
class Case:
    """A picture, and the right answer for it."""

    work: Work
    path: Path
    label: str

    @classmethod
    def of(cls, work: Work, label: str) -> Case:
        if work.path is None:
            raise DataError(
                f"{work.origin} is a feature table, and models are tried on pictures. "
                "Give a folder or a manifest."
            )
        return cls(work, work.path, label)


@dataclass(frozen=True)
class Mark:
    """How a model did on one picture."""

    right: bool | None
    """None if the model has no right answer to give."""
    answer: str
    """In a few words."""
    sureness: float
    """Orders the mistakes, the worst first."""
    fields: Mapping[str, Any]
    """For the picture's row in JSON."""

    @property
    def error(self) -> str:
        """Why the model refused the picture, if it did."""
        return str(self.fields.get("error", ""))

    @property
    def is_mistake(self) -> bool:
        return self.right is False and not self.error


@dataclass(frozen=True)
class Table:
    """For the terminal and the report alike. All but the first column hold figures."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


@dataclass(frozen=True)
class Measures:
    figures: Figures = field(default_factory=dict)
    tables: Sequence[Table] = ()
    charts: Sequence[tuple[Markup, str]] = ()
    """Each with its caption."""


class Question[Asked: Model](Protocol):
    """What some models are all asked, such as whether a picture is like one artist's."""

    title: str
    cases: list[Case]

    def keep(self, result: Any) -> Said:
        """From what the model's `score` gave."""

    def mark(self, model: Asked, case: Case, said: Said) -> Mark: ...

    def measure(self, model: Asked, cases: Sequence[Case], said: Sequence[Said]) -> Measures:
        """Over the pictures, one or more, for which the model had a right answer to give."""

    def parts(self, cases: Sequence[Case]) -> dict[str, Mask]:
        """The kinds of picture on which two models are compared apart."""


def groups_of(cases: Sequence[Case]) -> Indices:
    return group_numbers(np.array([case.work.group for case in cases]))


def share_cells(count: int, share: Mapping[str, Any]) -> list[str]:
    low, high = share["interval"]
    return [f"{count} of {share['total']}", f"{share['rate']:.1%}", f"{low:.1%} to {high:.1%}"]
