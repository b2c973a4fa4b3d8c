"""The paper's measures (section 6.1), with weights in place of its random balanced subsets."""

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector
from model_training.style.labels import balanced

_RESAMPLES = 200


class Ranking:
    """The pictures in each style's order of confidence."""

    def __init__(self, scores: Matrix, labels: Mask) -> None:
        self._labels = labels
        self._order = np.argsort(-scores.T, axis=1)
        self._hits = np.take_along_axis(labels.T, self._order, axis=1)
        # Pictures with equal scores are retrieved together, so their order cannot flatter.
        self._last_of_tie = np.array(
            [np.searchsorted(row, row, side="right") - 1 for row in np.sort(-scores.T, axis=1)]
        )

    def average_precisions(self, weights: Vector | None = None) -> Vector:
        """For each style, as if all were equally common; NaN for one with no picture here."""
        ordered = balanced(self._labels, weights)[self._order]
        found = ordered * self._hits
        precision = found.cumsum(axis=1) / np.maximum(ordered.cumsum(axis=1), 1e-30)
        precision = np.take_along_axis(precision, self._last_of_tie, axis=1)
        return _ratio((found * precision).sum(axis=1), found.sum(axis=1))

    def mean(self, weights: Vector | None = None) -> float:
        return float(np.nanmean(self.average_precisions(weights)))

    def interval(self, groups: Indices) -> list[float]:
        """95%, by a Bayesian bootstrap of the groups, which never loses a style of few artists."""
        random = np.random.default_rng(0)
        draws = (random.exponential(size=int(groups.max()) + 1) for _ in range(_RESAMPLES))
        means = [self.mean(draw[groups]) for draw in draws]
        return [float(end) for end in np.percentile(means, [2.5, 97.5])]


def balanced_accuracies(accepted: Mask, labels: Mask) -> Vector:
    """For each style, the mean of its pictures accepted and the others' rejected."""
    weights = balanced(labels)
    right = accepted == labels
    own, rest = (_ratio(weights @ (right & side), weights @ side) for side in (labels, ~labels))
    return (own + rest) / 2


def confusion(scores: Matrix, labels: Mask) -> Matrix:
    """For each true style (row), the share of its pictures that each style wins."""
    counts = labels.T @ np.eye(labels.shape[1])[scores.argmax(axis=1)]
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))


def correlations(content: Matrix, labels: Mask) -> Matrix:
    """Pearson's r between each content score (row) and each style's label (column)."""
    first, second = (
        (columns - columns.mean(axis=0)) / (columns.std(axis=0) + 1e-12)
        for columns in (content, labels)
    )
    return np.asarray(first.T @ second / len(labels))


def reliability(probabilities: Matrix, labels: Mask) -> list[dict[str, float]]:
    """For each fifth of the best style's score: how common it is, and how often it is right."""
    weights, best = balanced(labels), probabilities.max(axis=1)
    right = labels[np.arange(len(labels)), probabilities.argmax(axis=1)]
    fifths = np.minimum(best * 5, 4).astype(int)
    return [
        {
            "share": float(weights[within].sum()),
            "score": float(np.average(best[within], weights=weights[within])),
            "right": float(np.average(right[within], weights=weights[within])),
        }
        for within in (fifths == fifth for fifth in np.unique(fifths))
    ]


def _ratio(above: Vector, below: Vector) -> Vector:
    return np.asarray(np.divide(above, below, out=np.full(len(below), np.nan), where=below > 0))
