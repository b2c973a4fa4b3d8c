"""From a gallery to a validated model of painters, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from brushprint.arrays import Mask, Matrix, Vector
from brushprint.features.fusion_channels import SMALLEST_SIDE
from brushprint.models.artifact import write_artifact
from brushprint.models.known_works import KnownWorks
from brushprint.models.model import Figures, Provenance
from brushprint.models.painters.model import PaintersCard
from brushprint.models.painters.scoring import NO_ART, Calibration, is_no_art
from model_training.painters import figures
from model_training.painters.calibrating import calibrate, out_of_fold, unknown_share
from model_training.painters.code_space import CodeSpace
from model_training.painters.gallery import Gallery
from model_training.painters.learning import Learner, Trials
from model_training.shares import share_of


@dataclass(frozen=True)
class Course:
    """All that a model is to learn from."""

    space: CodeSpace
    gallery: Gallery
    painters: dict[str, str]
    """The label of each name."""
    directions: Mapping[str, Vector]
    """Of each name in `gallery.named`."""
    supplied: Mask
    """The rows that the headline figures are about. The rest came from another model."""

    def learner(self, rows: Mask | None = None) -> Learner:
        gallery = self.gallery if rows is None else self.gallery[rows]
        return Learner(gallery, list(self.painters), self.directions)


@dataclass(frozen=True)
class Trained:
    course: Course
    calibration: Calibration
    validation: Figures
    trials: Trials
    """Of the supplied works, and of unknown painters."""
    probabilities: Matrix
    """For each of those trials."""
    arrays: dict[str, Matrix]

    def write(self, out: Path, data: Provenance, notes: Sequence[str]) -> PaintersCard:
        card = PaintersCard(
            method="painters",
            validation=self.validation,
            data=data,
            limits=_limits(len(self.course.painters)),
            painters=self.course.painters,
            calibration=self.calibration,
            extraction=self.course.space.extraction,
            smallest_side=SMALLEST_SIDE,
            notes=list(notes),
        )
        write_artifact(out, card, self.arrays)
        return card


def train(course: Course, seed: int) -> Trained:
    gallery, names, learner = course.gallery, list(course.painters), course.learner()
    held_out = learner.held_out()
    trials, standings = learner.trials(held_out), learner.standings(held_out)
    calibration = calibrate(trials, standings)
    probabilities = out_of_fold(trials, standings, calibration, seed)
    # As the served model does, and so that such a work counts as missed.
    probabilities[is_no_art(trials.scores)] = np.eye(len(names) + 1)[-1]

    known = trials.truth >= 0
    earlier = known & ~course.supplied[trials.rows]
    shown = probabilities[~earlier], trials.truth[~earlier], trials.groups[~earlier]
    validation = figures.figures(*shown)
    if earlier.any():
        validation["earlier_works"] = figures.figures(
            probabilities[earlier], trials.truth[earlier], trials.groups[earlier]
        )
    no_art, refused = learner.columns == NO_ART, is_no_art(held_out)
    validation |= {
        "no_art_refused": share_of(refused[no_art], gallery.groups[no_art]),
        "art_refused": share_of(refused[~no_art], gallery.groups[~no_art]),
        "reliability": figures.reliability(*shown),
        "confusions": figures.confusions(*shown[:2], names),
        "per_painter": figures.per_painter(*shown, names),
    }
    arrays = {
        **course.space.arrays,
        **KnownWorks.of(gallery.works, (work.digest for work in gallery.works)).arrays(),
        "codes": gallery.codes,
        "painter_of_row": learner.columns.clip(-1).astype(np.int32),
        "group_of_row": gallery.groups.astype(np.int32),
        "weights": learner.weights.astype(np.float16),
        "names": learner.names.astype(np.float16),
        "work_counts": standings.works,
        "narrowness": standings.narrowness,
    }
    return Trained(course, calibration, validation, trials[~earlier], shown[0], arrays)


def _limits(painters: int) -> list[str]:
    return [
        "It measures likeness of manner and subject. A copy, a pupil's work or a forgery can get "
        "the master's name, so a name is a lead to follow and no attribution.",
        "Its probabilities suppose that each known painter is as likely as the next, and that "
        f"{unknown_share(painters):.0%} of pictures are by others. Where more are by others, "
        "expect more wrong names.",
        "Its figures come from the collections that it was trained on. Pictures from elsewhere "
        "will do worse, above all if each painter's pictures had a source of their own.",
    ]
