"""Learned scores: a picture's likeness to each training picture, weighted and summed.

A channel is projected to a short int8 code. Two pictures' likeness is exp(cosine − 1) of their
codes, a Gaussian kernel on the sphere.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Codes, Matrix, Vector, quantised
from brushprint.compiling import compiled


@dataclass(frozen=True)
class Projection:
    center: Vector
    axes: Matrix
    """Shape (code length, channel length), float32."""

    def apply(self, values: Vector) -> Vector:
        # Not BLAS, whose threads would compete with the encoder's.
        projected: Vector = np.einsum("ij,j->i", self.axes, values - self.center)
        return projected

    def code(self, values: Vector) -> Codes:
        return quantised(self.apply(values))


def likeness(cosines: Matrix) -> Matrix:
    return np.exp(cosines - 1)


@dataclass(frozen=True)
class LearnedScore:
    """About 1 for the artist's works, and about 0 for the rivals that it was trained against."""

    weights: Vector
    """One for each training picture."""
    direction: Vector
    """A linear term in the unit code, which comes from text prompts."""


class CodeBook:
    def __init__(self, codes: Codes) -> None:
        self.codes = codes
        self.lengths = np.sqrt(np.einsum("ij,ij->i", codes, codes, dtype=np.int32))

    def cosines(self, code: Codes) -> Vector:
        cosines: Vector = _products(self.codes, code) / (self.lengths * _length(code))
        return cosines


def _length(code: Codes) -> float:
    return float(np.sqrt(np.einsum("i,i", code, code, dtype=float)))


class Examples:
    """One channel's codes of the training pictures."""

    def __init__(self, projection: Projection, codes: Codes) -> None:
        self.projection = projection
        self._book = CodeBook(codes)

    def cosines(self, values: Vector) -> Vector:
        return self._book.cosines(self.projection.code(values))

    def compare(self, values: Vector) -> Comparison:
        code = self.projection.code(values)
        return Comparison(code / _length(code), likeness(self._book.cosines(code)))

    def slope(self, values: Vector, score: LearnedScore) -> Vector:
        """The score's gradient with respect to the channel's values."""
        here = self.compare(values)
        pulls = (score.weights * here.likenesses / self._book.lengths).astype(np.float32)
        in_code = np.einsum("i,ij->j", pulls, self._book.codes) + score.direction
        in_code -= here.unit * (in_code @ here.unit)
        in_code /= np.linalg.norm(self.projection.apply(values))
        slope: Vector = np.einsum("i,ij->j", in_code.astype(np.float32), self.projection.axes)
        return slope


@dataclass(frozen=True)
class Comparison:
    unit: Vector
    likenesses: Vector

    def value(self, score: LearnedScore) -> float:
        return float((self.likenesses * score.weights).sum() + (self.unit * score.direction).sum())


def joined(parts: Sequence[tuple[Comparison, float]]) -> Comparison:
    """As if the channels' unit codes were one, each scaled by the root of its share."""
    return Comparison(
        np.concatenate([part.unit * share**0.5 for part, share in parts]),
        np.prod([part.likenesses**share for part, share in parts], axis=0),
    )


@compiled
def _products(codes: Codes, code: Codes) -> NDArray[np.int32]:
    products = np.empty(len(codes), np.int32)
    for row in range(len(codes)):
        total = np.int32(0)
        for i in range(len(code)):
            total = np.int32(total + np.int32(codes[row, i]) * np.int32(code[i]))
        products[row] = total
    return products
