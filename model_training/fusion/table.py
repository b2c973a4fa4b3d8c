"""The rows that a fusion model learns from: pictures and their copies, as codes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Codes, Indices, Mask, Vector
from brushprint.models.authentication.likeness import Projection
from model_training.kinds import OWN_WORKS, Kinds
from model_training.outcomes import rows_by_kind

NO_ART = PHOTOGRAPHS, NON_PICTURES = "photographs", "non_pictures"
AS_GIVEN, DETAIL, ARCHIVE = "as_given", "detail_copy", "archive_copy"

type Channels = dict[str, Vector]


@dataclass(frozen=True)
class Table:
    codes: dict[str, Codes]
    """For each channel, shape (rows, code length)."""
    kinds: Kinds
    made_by: NDArray[np.str_]
    """For an imitation, "hand" or "machine" if that is known."""
    copies: NDArray[np.str_]
    """`AS_GIVEN`, or how the row's picture was degraded or repainted."""
    groups: Indices
    """The rows of one group are never parted in validation."""
    works: Indices
    """Which of the user's works a row shows; −1 for the background."""
    digests: NDArray[np.str_]
    """Of the file that each row, or the picture that it copies, came from."""
    fitted: Mask
    """Rows that are not fitted are only judged."""

    def __len__(self) -> int:
        return len(self.kinds)

    def __getitem__(self, rows: Mask | Indices) -> Table:
        codes = {channel: each[rows] for channel, each in self.codes.items()}
        return Table(codes, **{name: column[rows] for name, column in self._columns().items()})

    def __add__(self, other: Table) -> Table:
        theirs = other._columns()
        return Table(
            {
                channel: np.vstack([each, other.codes[channel]])
                for channel, each in self.codes.items()
            },
            **{name: np.r_[column, theirs[name]] for name, column in self._columns().items()},
        )

    @property
    def own(self) -> Mask:
        return np.isin(self.kinds, OWN_WORKS)

    @property
    def as_given(self) -> Mask:
        return np.isin(self.copies, AS_GIVEN)

    @property
    def supplied(self) -> Mask:
        """One row for each of the user's works, in their order."""
        return self.as_given & (self.works >= 0)

    def rows_by_kind(self, rows: Mask) -> dict[str, Mask]:
        return rows_by_kind(self.kinds, self.made_by, rows)

    def _columns(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)[1:]}


def encode(measured: Sequence[Channels], projections: Mapping[str, Projection]) -> dict[str, Codes]:
    return {
        channel: np.array([projection.code(each[channel]) for each in measured])
        for channel, projection in projections.items()
    }
