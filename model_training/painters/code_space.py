"""The projection from a picture's channels to its code. Every model of painters shares one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag, eigh

from brushprint.arrays import Codes, Indices, Matrix, quantised, unit_rows
from brushprint.features.extraction import Extraction
from brushprint.models.painters.coding import Coder
from brushprint.models.painters.model import PaintersModel
from model_training.style.prompts import embedded

_CODE_LENGTH = 960
_SHARES = (1.5, 1, 1, 1, 1)
"""Of the embedding, and of each kept layer."""
_AXES_PER_PART, _VARIANCE_FLOOR = 384, 0.02
_PROMPT = "a painting by {}"


@dataclass(frozen=True)
class CodeSpace:
    extraction: Extraction
    arrays: dict[str, NDArray[Any]]
    """As an artifact holds them."""

    @classmethod
    def of(cls, model: PaintersModel) -> CodeSpace:
        stored = model.artifact.arrays.items()
        return cls(model.card.extraction, {k: v for k, v in stored if k.startswith("space/")})

    def codes(self, values: Matrix) -> Codes:
        projection = Coder.from_arrays(self.extraction, self.arrays).projection
        projected = (values - projection.center) @ projection.axes.T
        return quantised(projected)

    def name_directions(self, labels: Sequence[str]) -> Matrix:
        """For each name, where a unit code gives the picture's cosine to it, less the usual one."""
        to_embedding = (
            self.arrays["space/embedding"] * self.arrays["space/embedding_steps"][:, None]
        )
        texts = embedded([_PROMPT.format(label) for label in labels])
        directions: Matrix = texts.reshape(-1, to_embedding.shape[1]) @ to_embedding.T
        # Rounded here as in the file, so that validation measures the model that is served.
        return directions.astype(np.float16).astype(np.float32)


def fit_code_space(
    extraction: Extraction, values: Matrix, painters: Indices, sources: NDArray[np.str_]
) -> CodeSpace:
    """Half whiten each part of the channels, then keep the principal axes of them all.

    Most painters come from one source, whose way of making files could pass for their manner. So
    the directions in which one painter's pictures differ by source are taken out, and `painters`
    serves for nothing else. A row whose source is blank has no say in them.
    """
    center, spreads = values.mean(axis=0), values.std(axis=0)
    standard = (values - center) / spreads
    parts = np.split(standard, len(_SHARES), axis=1)
    whitenings = [
        _whitening(part, _source_effects(part, painters, sources)) * share**0.5
        for part, share in zip(parts, _SHARES, strict=True)
    ]
    joined = np.hstack([part @ each for part, each in zip(parts, whitenings, strict=True)])
    principal = _principal_axes(joined, _CODE_LENGTH)[1]
    axes, steps = _in_eight_bits((block_diag(*whitenings) @ principal).T)

    units = unit_rows(standard @ (axes * steps[:, None]).T)
    embeddings = parts[0] * spreads[: parts[0].shape[1]]
    to_embedding = np.linalg.solve(units.T @ units, units.T @ embeddings)
    embedding, embedding_steps = _in_eight_bits(to_embedding)
    arrays = {"center": center, "spreads": spreads, "axes": axes, "steps": steps}
    arrays |= {"embedding": embedding, "embedding_steps": embedding_steps}
    return CodeSpace(extraction, {f"space/{name}": array for name, array in arrays.items()})


def _source_effects(values: Matrix, painters: Indices, sources: NDArray[np.str_]) -> Matrix:
    """How each source's pictures differ from the first source's, for the same painter."""
    rows = (painters >= 0) & (sources != "")
    of_source, of_painter = (it[rows, None] == np.unique(it[rows]) for it in (sources, painters))
    design = np.c_[of_source[:, 1:], of_painter].astype(np.float32)
    effects: Matrix = np.linalg.solve(design.T @ design, design.T @ values[rows])
    return effects[: of_source.shape[1] - 1]


def _whitening(part: Matrix, source_effects: Matrix) -> Matrix:
    variances, axes = _principal_axes(part, _AXES_PER_PART)
    axes /= (variances + _VARIANCE_FLOOR) ** 0.25
    of_sources = np.linalg.qr((source_effects @ axes).T)[0]
    axes -= axes @ of_sources @ of_sources.T
    scaled: Matrix = axes / np.linalg.norm(part @ axes, axis=1).mean()
    return scaled


def _principal_axes(centered: Matrix, count: int) -> tuple[Matrix, Matrix]:
    variances, axes = eigh(centered.T @ centered / len(centered), driver="evd")
    return variances[-count:], axes[:, -count:]


def _in_eight_bits(rows: Matrix) -> tuple[Codes, Matrix]:
    """The rows, and the step by which each is multiplied again."""
    steps = (np.abs(rows).max(axis=1) / 127).astype(np.float32)
    return quantised(rows), steps
