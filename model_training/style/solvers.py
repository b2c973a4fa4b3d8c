"""One-versus-all linear classifiers (section 4 of the paper), which stream their rows.

Both solvers minimise  λ₁‖w‖₁ + λ₂/2 ‖w‖² + Σᵢ cᵢ loss(yᵢ w·xᵢ)  for all classes at once.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from brushprint.arrays import Indices, Matrix
from brushprint.models.style.scorers import Linear

type Loss = Literal["logistic", "hinge"]
BLOCK = 4096
"""The most rows that are in memory at once."""

_LEARNING_RATE, _BATCH, _ADAGRAD_STEPS = 0.5, 64, 250
_FISTA_STEPS = 50
_BIAS_FEATURE = 0.3


@dataclass(frozen=True)
class Recipe:
    solver: str = "fista"
    loss: Loss = "logistic"
    l1: float = 0.0
    l2: float = 1e-3


class Problem:
    """Some rows of a matrix, which may be on disk, standardised to a mean length of one."""

    def __init__(self, matrix: Matrix, rows: Indices, signed_costs: Matrix) -> None:
        """`signed_costs` is yᵢcᵢ for each of `rows` and each class; its sizes sum to 1 by class."""
        self._matrix, self.size, self.width = matrix, len(rows), matrix.shape[1] + 1
        self.classes = signed_costs.shape[1]
        # Dealt out like cards, so that every block has all of the classes.
        count = -(-len(rows) // BLOCK)
        self._parts = [
            (rows[first::count], signed_costs[first::count].astype(np.float32))
            for first in range(count)
        ]
        self._center = sum(matrix[part].sum(axis=0) for part, _ in self._parts) / len(rows)
        squares = sum(((matrix[part] - self._center) ** 2).sum(axis=0) for part, _ in self._parts)
        variance = np.asarray(squares) / len(rows)
        # The floor keeps a nearly constant column, such as a rare colour, from being magnified.
        spread = variance + 0.01 * np.median(variance) + 1e-6 * variance.mean() + 1e-12
        self._scales = np.sqrt(spread * max(1, float(np.sum(variance / spread))))
        self._only_block = self._standard(rows) if count == 1 else None

    def blocks(self) -> Iterator[tuple[Matrix, Matrix]]:
        for rows, costs in self._parts:
            yield (self._standard(rows) if self._only_block is None else self._only_block), costs

    def classifier(self, weights: Matrix) -> Linear:
        """The same classifier for rows that are not standardised."""
        raw = weights[:-1] / self._scales[:, None]
        return Linear(raw, weights[-1] * _BIAS_FEATURE - self._center @ raw)

    def _standard(self, rows: Indices) -> Matrix:
        standard = np.full((len(rows), self.width), _BIAS_FEATURE, np.float32)
        standard[:, :-1] = (self._matrix[rows] - self._center) / self._scales
        return standard


def solve(problem: Problem, recipe: Recipe) -> Linear:
    return problem.classifier(SOLVERS[recipe.solver](problem, recipe))


def adagrad(problem: Problem, recipe: Recipe) -> Matrix:
    """The paper's: adaptive subgradient descent (Duchi, Hazan and Singer, 2011)."""
    random = np.random.default_rng(0)
    weights = np.zeros((problem.width, problem.classes), np.float32)
    squares = np.full_like(weights, 1e-10)
    epochs = min(50, max(3, _ADAGRAD_STEPS * _BATCH // problem.size))
    for _ in range(epochs):
        for rows, costs in problem.blocks():
            for batch in np.array_split(random.permutation(len(rows)), -(-len(rows) // _BATCH)):
                scaled = costs[batch] * (problem.size / len(batch))
                gradient = _gradient(rows[batch], scaled, weights, recipe.loss)
                squares += gradient**2
                step = _LEARNING_RATE / np.sqrt(squares)
                weights = _penalised(weights - step * gradient, step, recipe)
    return weights


def fista(problem: Problem, recipe: Recipe) -> Matrix:
    """Accelerated proximal gradient descent (Beck and Teboulle, 2009) over all rows."""
    step = 1 / (_curvature(problem) * (0.25 if recipe.loss == "logistic" else 2))
    weights = ahead = np.zeros((problem.width, problem.classes), np.float32)
    for done in range(_FISTA_STEPS):
        gradient = sum(_gradient(*block, ahead, recipe.loss) for block in problem.blocks())
        previous, weights = weights, _penalised(ahead - step * gradient, step, recipe)
        ahead = weights + done / (done + 3) * (weights - previous)
    return weights


SOLVERS: dict[str, Callable[[Problem, Recipe], Matrix]] = {"fista": fista, "adagrad": adagrad}


def _gradient(rows: Matrix, signed_costs: Matrix, weights: Matrix, loss: Loss) -> Matrix:
    margins = np.sign(signed_costs) * (rows @ weights)
    # The hinge's corner is rounded over margins of 1 ± ¼, which a fixed step needs.
    pull = np.clip(2.5 - 2 * margins, 0, 1) if loss == "hinge" else (1 - np.tanh(margins / 2)) / 2
    return np.asarray(rows.T @ (-signed_costs * pull))


def _penalised(weights: Matrix, step: Matrix | float, recipe: Recipe) -> Matrix:
    """The proximal step of both penalties, which sets small weights to exactly zero."""
    if recipe.l1:
        weights = weights - np.clip(weights, -step * recipe.l1, step * recipe.l1)
    return weights / (1 + step * recipe.l2)


def _curvature(problem: Problem) -> Matrix:
    """For each class, the largest eigenvalue of XᵀCX, by power iteration, with room to spare."""
    shape = (problem.width, problem.classes)
    vectors = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(6):
        vectors /= np.linalg.norm(vectors, axis=0) + 1e-20
        parts = [rows.T @ (np.abs(costs) * (rows @ vectors)) for rows, costs in problem.blocks()]
        vectors = np.sum(parts, axis=0)
    return np.asarray(1.2 * np.linalg.norm(vectors, axis=0) + 1e-6)
