"""Other art, photographs and non-pictures, shipped as codes, so that every model rejects them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from brushprint.arrays import Codes, Indices, Mask, unit_rows
from brushprint.errors import ModelError
from brushprint.features.extraction import Extraction
from brushprint.models.artifact import read_artifact, write_artifact
from brushprint.models.authentication.fusion import projection_arrays, read_projections
from brushprint.models.authentication.likeness import Projection
from brushprint.models.known_works import KnownWork
from brushprint.names import may_be_painter, same_painter
from model_training.folds import group_numbers
from model_training.fusion.duplicates import duplicate_codes
from model_training.fusion.table import Table
from model_training.kinds import IMITATIONS, OTHER_ART

FOLDER = Path(__file__).with_name("backgrounds")
_MOST_ART_FITTED = 3000


class Row(NamedTuple):
    kind: str
    copy: str
    group: str
    artist: str
    imitates: str
    digest: str
    """Of the file that the row, or the picture that it copies, came from."""
    title: str = ""
    year: int | None = None
    catalogue: str = ""
    made_by: str = ""


@dataclass(frozen=True)
class _Card:
    method: str
    extraction: Extraction
    rows: list[Row]


@dataclass(frozen=True)
class Background:
    extraction: Extraction
    projections: dict[str, Projection]
    codes: dict[str, Codes]
    rows: Sequence[Row]

    @classmethod
    def read(cls, extraction: Extraction) -> Background:
        stored = read_artifact(_path(extraction))
        card = stored.card_as(_Card)
        if card.extraction != extraction:
            raise ModelError(f"{_path(extraction)} is misnamed. Install Brushprint again.")
        projections = read_projections(stored.arrays, extraction)
        codes = {channel: stored.arrays[f"codes/{channel}"] for channel in projections}
        return cls(extraction, projections, codes, card.rows)

    def write(self) -> None:
        card = _Card("background", self.extraction, list(self.rows))
        codes = {f"codes/{channel}": each for channel, each in self.codes.items()}
        write_artifact(_path(self.extraction), card, projection_arrays(self.projections) | codes)

    def beside(
        self, supplied: Table, artist: str, painters_groups: Mapping[str, int]
    ) -> tuple[Table, list[KnownWork]]:
        """The rows that are neither the artist's nor among the user's, and the fitted ones' works.

        The rows of a painter in `painters_groups` join that group of the user's.
        """
        kept = self._unrelated(supplied[supplied.fitted | supplied.as_given], artist)
        imitated = {
            name for name in {it.imitates for it in self.rows} if same_painter(name, artist)
        }
        kinds = [IMITATIONS if row.imitates in imitated else row.kind for row in self.rows]
        art = kept & np.isin(kinds, OTHER_ART)
        fitted = kept & (~art | self._nearest(art, supplied[supplied.own & supplied.as_given]))
        table = Table(
            self.codes,
            kinds=np.array(kinds),
            made_by=np.array([row.made_by for row in self.rows]),
            copies=np.array([row.copy for row in self.rows]),
            groups=self._groups(supplied.groups.max() + 1, painters_groups),
            works=np.full(len(self.rows), -1),
            digests=np.array([row.digest for row in self.rows]),
            fitted=fitted,
        )
        works = [
            KnownWork(row.digest, row.artist, kind, row.title, row.year, row.catalogue)
            for row, kind in compress(zip(self.rows, kinds, strict=True), fitted)
            if row.digest
        ]
        return table[kept], works

    def _nearest(self, rows: Mask, own: Table) -> Mask:
        """Of `rows`, those most like the artist's mean work. The others would teach nothing."""
        likeness = np.zeros(len(rows))
        for channel, codes in self.codes.items():
            likeness += unit_rows(codes) @ unit_rows(own.codes[channel]).mean(axis=0)
        nearest: Mask = rows & (likeness >= np.sort(likeness[rows])[-_MOST_ART_FITTED:][0])
        return nearest

    def _groups(self, first_free: int, painters_groups: Mapping[str, int]) -> Indices:
        taken = {
            name: group
            for name in {row.artist for row in self.rows}
            for painter, group in painters_groups.items()
            if same_painter(name, painter)
        }
        free = first_free + group_numbers([row.group for row in self.rows])
        return np.array(
            [taken.get(row.artist, it) for row, it in zip(self.rows, free, strict=True)]
        )

    def _unrelated(self, supplied: Table, artist: str) -> Mask:
        pairs = duplicate_codes(supplied.codes, self.codes)
        duplicated = {self.rows[row].digest for _, row in pairs} - {""}
        # Whatever the user calls the artist, a work that we know too tells us who it is.
        aliases = {self.rows[row].artist for work, row in pairs if supplied.own[work]}
        # An imitation's source is left out whole, or validation would meet it on both sides.
        sources = {self.rows[row].group for _, row in pairs if self.rows[row].imitates}
        names = {row.artist for row in self.rows}
        own = {name for name in names if any(may_be_painter(name, it) for it in {artist, *aliases})}
        return np.array(
            [
                not (row.artist in own or row.digest in duplicated or row.group in sources)
                for row in self.rows
            ]
        )


def _path(extraction: Extraction) -> Path:
    return FOLDER / f"{extraction.key}.features"
