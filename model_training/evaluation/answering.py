"""Putting pictures before models, and setting aside those that would be no fair test."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from brushprint.errors import PictureError
from brushprint.features.view import view_of
from brushprint.images import READING_REVISION, naming_lack_of_memory
from brushprint.models.authentication.results import Work
from brushprint.models.model import Model
from brushprint.names import display_name
from brushprint.parallel import map_in_order
from brushprint.version import __version__
from model_training.evaluation.question import Case, Question, Said
from model_training.evaluation.trained_on import Memory, Sighting, Sign
from model_training.feature_cache import file_digest, remembered

type Reason = Sign | Literal["repeated", "labels_differ"]

_REVISION = 1
"""Of what an `Answer` holds, and of how a training work is recognised. Answers are cached."""
_TRAINED_ON: dict[Sign, str] = {
    "same_file": "this very file",
    "same_catalogue_number": "the work with this catalogue number",
    "same_object": "another photograph of this object",
    "look_alike": "what seems to be another photograph of this object",
}


@dataclass(frozen=True)
class Answer:
    said: Said | None = None
    error: str | None = None
    sighting: Sighting | None = None


@dataclass(frozen=True)
class LeftOut:
    path: str
    reason: Reason
    detail: str
    work: Work | None = None
    """The training work that it shows."""


@dataclass(frozen=True)
class Answers:
    cases: list[Case]
    """Those that no model was trained on, each file once."""
    by_case: list[list[Answer]]
    """For each case, each model's answer."""
    left_out: list[LeftOut]


def answer_all(question: Question[Any], memories: Sequence[tuple[Model, Memory]]) -> Answers:
    cases, left_out = question.cases, dict[int, LeftOut]()
    digests = list(map_in_order(_digest, [case.path for case in cases], "Digests"))

    def note(row: int, sightings: Sequence[Sighting | None]) -> None:
        for (model, _), sighting in zip(memories, sightings, strict=True):
            if sighting and _is_believed(sighting, cases[row]):
                left_out.setdefault(row, _trained_on(cases[row], model, sighting))

    for row, (case, digest) in enumerate(zip(cases, digests, strict=True)):
        note(row, [memory.by_record(case, digest) for _, memory in memories])
    left_out = _repeats(cases, digests) | left_out
    asked = [row for row in range(len(cases)) if row not in left_out]
    pictures = [(cases[row].path, digests[row]) for row in asked]
    found = map_in_order(partial(_answers, question, memories), pictures, "Pictures")
    answers = dict(zip(asked, found, strict=True))
    for row, its in answers.items():
        note(row, [answer.sighting for answer in its])
    kept = [row for row in asked if row not in left_out]
    return Answers(
        [cases[row] for row in kept],
        [answers[row] for row in kept],
        [left_out[row] for row in sorted(left_out)],
    )


def _digest(path: Path) -> str:
    """Empty for a file that cannot be read. Scoring it will say why."""
    try:
        return file_digest(path)
    except PictureError:
        return ""


def _repeats(cases: Sequence[Case], digests: Sequence[str]) -> dict[int, LeftOut]:
    """One file counts once, or not at all if its labels contradict each other."""
    rows_of_file, repeats = defaultdict(list), {}
    for row, digest in enumerate(digests):
        rows_of_file[digest or row].append(row)
    for first, *others in rows_of_file.values():
        if other := next((row for row in others if cases[row].label != cases[first].label), None):
            why = f"{cases[first].path} and {cases[other].path} are one file under two labels."
            for row in (first, *others):
                repeats[row] = LeftOut(str(cases[row].path), "labels_differ", why)
        else:
            why = f"It is the same file as {cases[first].path}."
            repeats |= {row: LeftOut(str(cases[row].path), "repeated", why) for row in others}
    return repeats


def _answers(
    question: Question[Any], memories: Sequence[tuple[Model, Memory]], picture: tuple[Path, str]
) -> list[Answer]:
    path, digest = picture
    view = cache(lambda: view_of(path))

    def encoded(model: Model, memory: Memory) -> dict[str, Any]:
        result = model.score(view())
        answer = Answer(question.keep(result), sighting=memory.by_sight(view(), result))
        return {"answer": np.frombuffer(msgspec.json.encode(answer), np.uint8)}

    answers = []
    for model, memory in memories:
        try:
            with naming_lack_of_memory():
                key = [digest or file_digest(path), model.info.id, _REVISION]
                stored = remembered(
                    [*key, __version__, READING_REVISION], partial(encoded, model, memory)
                )
            answers.append(msgspec.json.decode(stored["answer"].tobytes(), type=Answer))
        except PictureError as error:
            answers.append(Answer(error=str(error)))
    return answers


def _is_believed(sighting: Sighting, case: Case) -> bool:
    """Codes alone cannot tell a close copy from its original, and the label can."""
    is_copy = case.work.imitates and sighting.work and sighting.work.artist
    return not (sighting.sign == "look_alike" and is_copy)


def _trained_on(case: Case, model: Model, sighting: Sighting) -> LeftOut:
    work = sighting.work
    facts = (work.title, display_name(work.artist), work.year, work.catalogue) if work else ()
    named = f" ({', '.join(str(fact) for fact in facts if fact)})" if any(facts) else ""
    why = f"{model.info.name} was trained on {_TRAINED_ON[sighting.sign]}{named}."
    return LeftOut(str(case.path), sighting.sign, why, work)
