"""Learning the painters who have enough examples, and weighing a picture against them all."""

from collections.abc import Sequence

import numpy as np

from brushprint.arrays import Indices, Vector, unit_rows
from model_training.audit.calibration import Evidence, fitted_weights
from model_training.audit.pictures import Pictures
from model_training.audit.scores import Discriminant, Ridge

_ANY_LEARNED, _ANYONE_ELSE = 0.15, 0.05
"""Shares of the prior. The rest follows the catalogue's own shares of its painters."""
_CALIBRATION_ROWS = 1500


class Learned:
    """Each of `painters` is a class, in their order, and class −1 is anyone else."""

    def __init__(
        self,
        pictures: Pictures,
        examples: Indices,
        painters: Indices,
        namesakes: Sequence[tuple[int, int]],
    ) -> None:
        self._pictures, self.painters = pictures, painters
        class_of = {painter: place for place, painter in enumerate(painters.tolist())}
        self.classes = np.array([class_of.get(it, -1) for it in pictures.painters.tolist()])
        self._namesakes = [
            (class_of[one], class_of[other])
            for pair in namesakes
            for one, other in (pair, pair[::-1])
            if one in class_of and other in class_of
        ]
        self._example_of = np.full(pictures.works.max() + 1, -1)
        self._example_of[pictures.works[examples]] = np.arange(len(examples))
        lesson = unit_rows(pictures.codes[examples]), self.classes[examples], len(painters)
        self._ridge, self._discriminant = Ridge(*lesson), Discriminant(*lesson)

        listed = self.classes[: pictures.catalogued] % (len(painters) + 1)
        priors = np.bincount(listed, minlength=len(painters) + 1) / len(listed)
        priors *= 1 - _ANY_LEARNED - _ANYONE_ELSE
        priors += np.append(np.full(len(painters), _ANY_LEARNED / len(painters)), _ANYONE_ELSE)
        self._log_priors = np.log(priors, dtype=np.float32)

    def evidence(self, rows: Indices) -> Evidence:
        """Of each picture, had its work not been learned from."""
        units = unit_rows(self._pictures.codes[rows])
        without = self._example_of[self._pictures.works[rows]]
        classes, log_priors = self.classes[rows], np.tile(self._log_priors, (len(rows), 1))
        for own, namesake in self._namesakes:
            log_priors[classes == own, namesake] = -np.inf
        ridge, discriminant = self._ridge, self._discriminant
        scores = ridge.scores(units, without), discriminant.scores(units, without)
        return Evidence.of(*scores, discriminant.sizes, log_priors)

    def weights(self) -> Vector:
        """Calibrated on the catalogue's own pictures."""
        rows = np.random.default_rng(0).permutation(self._pictures.catalogued)[:_CALIBRATION_ROWS]
        # With its own painter hidden, a picture shows how an unknown painter's work scores.
        hidden = rows[self.classes[rows] >= 0][: round(_ANYONE_ELSE * len(rows))]
        evidence = self.evidence(np.concatenate([rows, hidden]))
        evidence.log_priors[len(rows) + np.arange(len(hidden)), self.classes[hidden]] = -np.inf
        return fitted_weights(evidence, np.append(self.classes[rows], np.full(len(hidden), -1)))
