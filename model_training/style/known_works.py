"""Fitting the parts of a style model that compare a picture with the training works."""

from dataclasses import replace

import numpy as np
import scipy.linalg

from brushprint.arrays import Indices, Matrix, quantised, unit_rows
from brushprint.features.style_channels import EMBEDDING
from brushprint.models.style.scorers import CODE, PROMPTS, Artists, Coder, Exemplars, Prompts
from model_training.style.blending import fit_blend
from model_training.style.labels import Labelled, column_shares

MAX_EXEMPLARS = 8000
_CODE_AXES, _ARTIST_AXES = 384, 256
_FEWEST_FOR_AXES = 1000
"""Axes from fewer pictures would suit those pictures, and miss much of a new one."""
_SHARPNESS, _RIDGE = 0.7, 0.15
_SHRINKAGE = 0.1
_PROLIFIC_WEIGHT = 0.3
"""Within a style, an artist with n works counts n^0.3 times."""
_FEWEST_CLUSTERS = 20
_WELL_KNOWN = 3
"""Works from which a cluster's mean says more about the artist than about those works."""


def exemplar_rows(data: Labelled, rows: Indices) -> Indices:
    if len(rows) <= MAX_EXEMPLARS:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, MAX_EXEMPLARS, False, data.weights(rows)))


def fit_coder(data: Labelled, rows: Indices) -> Coder:
    known = exemplar_rows(data, rows)
    parts = {name: data.channels[name][known] for name in Coder.SHARES}
    scales = [
        np.ones(part.shape[1], np.float32) if name == EMBEDDING else part.std(axis=0) + 1e-6
        for name, part in parts.items()
    ]
    center = np.concatenate([part.mean(axis=0) for part in parts.values()])
    whole = Coder(center, np.concatenate(scales), np.empty((0, 0), np.float16))
    if len(rows) < _FEWEST_FOR_AXES:
        return whole
    codes, widest = whole.codes(parts), (len(center) - _CODE_AXES, len(center) - 1)
    axes = scipy.linalg.eigh(codes.T @ codes, subset_by_index=widest)[1][:, ::-1]
    return replace(whole, axes=axes.astype(np.float16, order="C"))


def fit_exemplars(data: Labelled, rows: Indices, prompts: Prompts) -> Exemplars:
    """Kernel ridge regression on what the prompts get wrong, so far from the data they decide."""
    works = quantised(data.channels[CODE][rows])
    blank = Exemplars(works, np.empty(0), np.array([_SHARPNESS], np.float32))

    guesses = {PROMPTS: prompts.scores(data.channels[EMBEDDING][rows])}
    blend, _ = fit_blend(guesses, data.labels[rows], data.exclusive)
    residuals = data.labels[rows] - blend.probabilities(guesses)
    kernel = blank.likeness(unit_rows(works))
    kernel[np.diag_indices(len(rows))] += _RIDGE / (data.weights(rows) * len(rows))
    factor = scipy.linalg.cho_factor(kernel.T, overwrite_a=True)
    return replace(blank, weights=scipy.linalg.cho_solve(factor, residuals.astype(np.float32)))


def can_model_artists(data: Labelled) -> bool:
    return data.grouped and data.channels[CODE].shape[1] == _CODE_AXES


def fit_artists(data: Labelled, rows: Indices) -> Artists:
    codes, (cluster, counts) = data.channels[CODE][rows], data.clusters(rows)
    leading = unit_rows(codes[:, :_ARTIST_AXES])
    variances, directions = np.linalg.eigh(_means_and_within(leading, cluster)[1])
    origin = leading.mean(axis=0)
    whitening = (directions / variances**0.5).astype(np.float32, order="C")

    means, within = _means_and_within(Artists.whitened(codes, origin, whitening), cluster)
    well_known = means[counts >= min(_WELL_KNOWN, np.sort(counts)[-_FEWEST_CLUSTERS:][0])]
    between, axes = scipy.linalg.eigh(np.cov(well_known, rowvar=False, bias=True), within)
    center = means.mean(axis=0)

    styles = np.zeros((len(counts), len(data.styles)))
    np.add.at(styles, cluster, data.labels[rows] * counts[cluster, None] ** (_PROLIFIC_WEIGHT - 1))
    return Artists(
        origin,
        whitening,
        center.astype(np.float32),
        axes.astype(np.float32, order="C"),
        between.clip(1e-3).astype(np.float32),
        ((means - center) @ axes).astype(np.float16),
        counts.astype(np.float32),
        column_shares(styles).astype(np.float32),
    )


def _means_and_within(points: Matrix, cluster: Indices) -> tuple[Matrix, Matrix]:
    """Each cluster's mean, and the covariance of the points about theirs."""
    counts = np.bincount(cluster)
    means = np.zeros((len(counts), points.shape[1]))
    np.add.at(means, cluster, points / counts[cluster, None])
    offsets = points - means[cluster]
    within = offsets.T @ offsets / max(len(points) - len(counts), 1)
    evenly = (np.trace(within) + 1e-3) / len(within) * np.eye(len(within))
    return means, within + _SHRINKAGE * (evenly - within)
