"""Graph-based visual saliency (Harel, Koch and Perona, 2006)."""

from functools import cache

import numpy as np

from brushprint.arrays import Matrix, Pixels, Vector
from brushprint.features.lab_histogram import to_lab
from brushprint.images import resize

SIDE, GRID = 256, 32
_ACTIVATION_REACH, _NORMALISATION_REACH = 0.15, 0.06
"""The spread of the graphs' edge weights, as a share of the map's width."""
_NORMALISATION_STEPS = 8


def saliency(pixels: Pixels) -> Vector:
    """Where the eye is drawn: a 32×32 map that sums to 1, flattened to 1,024."""
    lab = to_lab(resize(pixels, SIDE, SIDE))
    down, across = np.gradient(lab[..., 0])
    edges = [across, down, (across + down) / 2**0.5, (across - down) / 2**0.5]
    conspicuous = [
        np.mean([_concentrated(_activation(_pooled(plane))) for plane in planes], axis=0)
        for planes in ([lab[..., 0]], [lab[..., 1], lab[..., 2]], np.abs(edges))
    ]
    return np.asarray(np.mean(conspicuous, axis=0))


def _pooled(plane: Matrix) -> Vector:
    return np.asarray(plane.reshape(GRID, -1, GRID, SIDE // GRID).mean(axis=(1, 3)).ravel())


def _activation(feature: Vector) -> Vector:
    """The equilibrium of a walk that prefers near cells unlike the present one.

    The edge weights are symmetric, so the equilibrium is each cell's share of their sum.
    """
    unlike = np.abs(feature[:, None] - feature)
    # Half a unit of CIELAB cannot be seen; without it, rounding noise would draw the eye.
    mass = np.einsum("ij,ij->i", unlike, _nearness(_ACTIVATION_REACH)) + 0.5
    return np.asarray(mass / mass.sum())


def _concentrated(activation: Vector) -> Vector:
    """Some steps of a walk that prefers near, active cells, which gathers mass into few peaks."""
    nearness = _nearness(_NORMALISATION_REACH)
    outflow = nearness @ activation
    mass = activation
    for _ in range(_NORMALISATION_STEPS):
        mass = activation * (nearness @ (mass / outflow))
    return mass


@cache
def _nearness(reach: float) -> Matrix:
    cells = np.arange(GRID) / GRID
    along = np.exp(-((cells[:, None] - cells) ** 2) / (2 * reach**2))
    nearness = np.kron(along, along)
    # Far pairs are cut off, because arithmetic on subnormal numbers is slow.
    return np.where(nearness > 1e-9, nearness, 0).astype(np.float32)
