"""The parts of a style model. Each turns some pictures' channels into a score for every class."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Indices, Matrix, Vector, unit_rows
from brushprint.features.concepts import sigmoid
from brushprint.features.style_channels import EMBEDDING, LAST_LAYER, MIDDLE_LAYER

type Channels = Mapping[str, Matrix]
"""By name; one row for each picture."""

PROMPTS, EXEMPLARS, ARTISTS = "prompts", "exemplars", "artists"
CODE = "code"
"""The channel that a `Coder` makes of three others."""


@dataclass(frozen=True)
class Linear:
    """One-versus-all classifiers on one channel."""

    weights: Matrix
    """Shape (features, classes)."""
    bias: Vector

    def scores(self, rows: Matrix) -> Matrix:
        return rows @ self.weights + self.bias


@dataclass(frozen=True)
class Prompts:
    """A soft maximum of the likeness to each class's texts; one painter's name may decide."""

    directions: Matrix
    """Text embeddings times the sharpness of the maximum, class after class."""
    offsets: Vector
    starts: Indices
    """The first row of each class."""

    def scores(self, embeddings: Matrix) -> Matrix:
        odds = np.exp((embeddings @ self.directions.T - self.offsets).astype(np.float64))
        counts = np.diff(self.starts, append=len(self.directions))
        return np.log(np.add.reduceat(odds, self.starts, axis=1) / counts).astype(np.float32)


@dataclass(frozen=True)
class Coder:
    """Joins the encoder's channels into one unit vector, by which works are compared."""

    SHARES: ClassVar = {EMBEDDING: 0.5, MIDDLE_LAYER: 0.25, LAST_LAYER: 0.25}
    """Each channel's part in the cosine of two pictures."""

    center: Vector
    scales: Vector
    axes: NDArray[np.float16]
    """The principal ones, as columns, widest first. With none, the code keeps everything."""

    def codes(self, channels: Channels) -> Matrix:
        parts = [channels[name] for name in self.SHARES]
        standard = (np.hstack(parts) - self.center) / self.scales
        split = np.split(standard, np.cumsum([part.shape[1] for part in parts[:-1]]), axis=1)
        shares = self.SHARES.values()
        whole = np.hstack([unit_rows(part) * w**0.5 for part, w in zip(split, shares, strict=True)])
        return unit_rows(whole @ self._axes) if self.axes.size else whole

    @cached_property
    def _axes(self) -> Matrix:
        return self.axes.astype(np.float32)


@dataclass(frozen=True)
class Exemplars:
    """Kernel regression on known works. It is near zero for a picture unlike all of them."""

    works: NDArray[np.int8]
    """The known works' codes, each scaled to fill eight bits."""
    weights: Matrix
    sharpness: Vector
    """One number: how fast a work's say falls off with its distance."""

    def scores(self, codes: Matrix) -> Matrix:
        return self.likeness(codes) @ self.weights

    def likeness(self, codes: Matrix) -> Matrix:
        exponents = self.cosines(codes)
        exponents -= 1
        exponents *= self.sharpness
        return np.asarray(np.exp(exponents, out=exponents))

    def cosines(self, codes: Matrix) -> Matrix:
        return codes @ self._unit_works.T

    @cached_property
    def _unit_works(self) -> Matrix:
        return unit_rows(self.works)


@dataclass(frozen=True)
class Artists:
    """A style as a mixture of its artists, each a Gaussian (probabilistic LDA; Ioffe, 2006).

    A cluster is one artist's works in one style. Along the axes, works vary by 1 about their
    cluster's true center, and those centers vary by `between`.
    """

    TEMPERATURE: ClassVar = 8
    """Real works are not Gaussian, so the ratios would be far too sure."""
    LOG_FLOOR: ClassVar = -6
    """What a style keeps for its artists who are not known."""

    origin: Vector
    whitening: Matrix
    """Codes are whitened and brought to unit length first, which makes them nearer Gaussian."""
    center: Vector
    axes: Matrix
    between: Vector
    means: NDArray[np.float16]
    counts: Vector
    shares: Matrix
    """Shape (clusters, styles): each cluster's weight within each style."""

    def scores(self, codes: Matrix) -> Matrix:
        points = (self.whitened(codes, self.origin, self.whitening) - self.center) @ self.axes
        quadratic, linear, constant = self._terms
        log_ratios = points**2 @ quadratic.T + points @ linear.T + constant
        ratios = np.exp(log_ratios.astype(np.float64) / self.TEMPERATURE)
        return np.asarray(np.log(ratios @ self.shares + np.exp(self.LOG_FLOOR)), np.float32)

    @staticmethod
    def whitened(codes: Matrix, origin: Vector, whitening: Matrix) -> Matrix:
        return unit_rows((unit_rows(codes[:, : len(origin)]) - origin) @ whitening)

    @cached_property
    def _terms(self) -> tuple[Matrix, Matrix, Vector]:
        """Of the log of a work's density in each cluster, over its density among all works."""
        trust = self.counts[:, None] * self.between
        centers = self.means * (trust / (trust + 1))
        spreads, overall = 1 + self.between / (trust + 1), 1 + self.between
        constant = (np.log(overall / spreads) - centers**2 / spreads).sum(axis=1) / 2
        return (1 / overall - 1 / spreads) / 2, centers / spreads, constant


@dataclass(frozen=True)
class Resolution:
    """The directions in which a thumbnail's embedding differs from its original's."""

    directions: Matrix
    """Orthonormal rows."""

    def removed(self, embeddings: Matrix) -> Matrix:
        return embeddings - embeddings @ self.directions.T @ self.directions


type Member = Linear | Prompts | Exemplars | Artists


def channel_read_by(member: str) -> str:
    """A linear member is named for its channel."""
    return {PROMPTS: EMBEDDING, EXEMPLARS: CODE, ARTISTS: CODE}.get(member, member)


@dataclass(frozen=True)
class Blend:
    """Late fusion: a weighted sum of the members' scores, as calibrated probabilities."""

    weights: dict[str, float]
    bias: list[float]
    exclusive: bool
    """Whether a picture has one style, so that the probabilities sum to 1."""

    def probabilities(self, scores: Mapping[str, Matrix]) -> Matrix:
        weighted = (weight * scores[name] for name, weight in self.weights.items())
        return self.link(sum(weighted, np.array(self.bias, np.float32)))

    def link(self, logits: Matrix) -> Matrix:
        if not self.exclusive:
            return sigmoid(logits)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))
