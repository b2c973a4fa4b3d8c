"""From scores to the probability of each painter, fitted to the catalogue at hand."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from brushprint.arrays import Indices, Matrix, Vector

WRONG_SHARE = 0.05
"""Of the attributions, before any picture is looked at."""
_WEIGHTS = {
    "ridge": (18.0, 4.0, 0.0),
    "discriminant": (0.12, 0.04, 0.0),
    "examples": (0.0, 0.3, -np.inf),
    "unknown": (1.5, 1.0, -np.inf),
}
"""Each term's usual weight, its spread and its least. A small catalogue keeps the usual ones."""
_TELLING_SCORE = 0.3
"""A ridge score tells most near 0: whether the picture is like the painter's at all."""


@dataclass(frozen=True)
class Evidence:
    terms: Matrix
    """Shape (weights, pictures, painters + 1). The last column is for any other painter."""
    log_priors: Matrix
    """Shape (pictures, painters + 1)."""

    @classmethod
    def of(
        cls, ridge: Matrix, discriminant: Matrix, examples: Vector, log_priors: Matrix
    ) -> Evidence:
        terms = np.zeros((len(_WEIGHTS), *log_priors.shape), np.float32)
        terms[0, :, :-1] = _TELLING_SCORE * np.tanh(ridge / _TELLING_SCORE)
        terms[1, :, :-1] = discriminant
        terms[2, :, :-1] = np.log(examples) - np.log(examples).mean()
        terms[3, :, -1] = 1
        return cls(terms, log_priors)

    def log_odds(self, weights: Vector) -> Matrix:
        odds: Matrix = np.tensordot(weights.astype(np.float32), self.terms, 1) + self.log_priors
        return odds


def fitted_weights(evidence: Evidence, classes: Indices) -> Vector:
    """Those under which the attributions are likeliest, though some of them are wrong."""
    usual, spread, least = np.array(list(_WEIGHTS.values())).T
    rows = np.arange(len(classes))
    by_mistake = WRONG_SHARE * np.exp(evidence.log_priors[rows, classes])

    def loss(change: Vector) -> tuple[float, Vector]:
        chances = softmax(evidence.log_odds(usual + spread * change), axis=1)
        rightly = (1 - WRONG_SHARE) * chances[rows, classes].astype(float)
        slopes = evidence.terms[:, rows, classes] - np.einsum("ij,tij->ti", chances, evidence.terms)
        value = change @ change / 2 - np.log(rightly + by_mistake).sum()
        return value, change - spread * (slopes @ (rightly / (rightly + by_mistake)))

    bounds = [(low, None) for low in (least - usual) / spread]
    best = minimize(loss, np.zeros(len(usual)), jac=True, bounds=bounds, options={"ftol": 1e-6})
    weights: Vector = usual + spread * best.x
    return weights
