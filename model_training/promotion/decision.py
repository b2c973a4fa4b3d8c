"""Whether a trial of a candidate, beside the live model if there is one, lets it be published."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from brushprint.errors import DataError
from brushprint.models.authentication.work_kinds import HAND_MADE, MACHINE_MADE, OWN_WORKS
from brushprint.models.kinds import AUTHENTICATION
from brushprint.pages import words
from model_training.evaluation.paired_test import Comparison, pictures_needed
from model_training.evaluation.trial import Trial
from model_training.outcomes import Outcomes

FEWEST_PICTURES = 10
"""Of the artist's own, and again of rivals."""


@dataclass(frozen=True)
class Decision:
    passed: bool
    reason: str
    comparisons: list[Comparison] = field(default_factory=list)
    untested: list[str] = field(default_factory=list)
    """Kinds of rival that the live model was trained against, and the holdout lacks."""


def decide(trial: Trial, margin: float) -> Decision:
    """The trial's last model is the candidate."""
    if unjudged := trial.unjudged:
        raise DataError(
            f"{len(unjudged)} of the holdout's pictures cannot be used. Replace or remove them and "
            "run the command again; the others' answers are cached.\n"
            + "\n".join(f"  {path}: {why}" for path, why in unjudged.items())
        )
    own = sum(case.label == OWN_WORKS for case in trial.cases)
    if min(own, rivals := len(trial.cases) - own) < FEWEST_PICTURES:
        return Decision(
            False,
            f"The holdout has {own} own works and {rivals} rivals that were not trained on. "
            f"Give it at least {FEWEST_PICTURES} of each.",
        )
    if len(trial.results) == 1:
        return _of_first_candidate(trial)
    live, candidate = trial.results
    comparisons = trial.compare(live, candidate, margin)
    trained_against = set(AUTHENTICATION.require(live.model).known_distances)
    tested = {HAND_MADE, MACHINE_MADE, *(each.kind for each in comparisons)}
    untested = sorted(trained_against - tested)
    passed = all(each.no_worse for each in comparisons)
    reason = _approval(comparisons, untested, margin) if passed else _refusal(comparisons, margin)
    return Decision(passed, reason, comparisons, untested)


def _of_first_candidate(trial: Trial) -> Decision:
    """It must meet the standard that training sets, on the holdout too."""
    [result] = trial.results
    outcomes = Outcomes(
        np.array([case.label == OWN_WORKS for case in trial.cases]),
        *(np.array([it.fields[name] for it in result.marks]) for name in ("distance", "threshold")),
    )
    figures = outcomes.figures()
    said = (
        f"There is no live model to compare with. The candidate gets {figures['correct']} of "
        f"{figures['total']} right (balanced accuracy {figures['balanced_accuracy']:.1%}), which"
    )
    if outcomes.beats_chance():
        return Decision(True, f"{said} beats chance.")
    return Decision(False, f"{said} does not beat chance. Improve it, or check the labels.")


def _approval(comparisons: Sequence[Comparison], untested: Sequence[str], margin: float) -> str:
    tested = ", ".join(words(each.kind) for each in comparisons)
    lacking = f" The holdout has no {' or '.join(map(words, untested))}." if untested else ""
    return f"A loss of {100 * margin:g} points is ruled out on: {tested}.{lacking}"


def _refusal(comparisons: Sequence[Comparison], margin: float) -> str:
    failures = [each for each in comparisons if not each.no_worse]
    listed = " or ".join(
        f"{words(each.kind)} (it loses {each.lost} and gains {each.gained} of {each.pictures}, "
        f"p = {each.p_value:.2f})"
        for each in failures
    )
    if any(each.finding == "worse" for each in failures) or not margin:
        remedy = "Improve the candidate."
    else:
        remedy = (
            f"Enlarge the holdout, or widen --margin: it takes {pictures_needed(margin)} unrelated "
            "pictures of a kind if the two models agree on them all, and more if they do not."
        )
    return f"A loss of {100 * margin:g} points cannot be ruled out on {listed}. {remedy}"
