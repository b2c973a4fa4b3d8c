"""The pictures that a model of painters learns from, as codes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from brushprint.arrays import Codes, Indices, Mask, Matrix, unit_rows
from brushprint.models.authentication.work_kinds import OTHER_PAINTERS
from brushprint.models.known_works import KnownWork
from brushprint.models.painters.coding import SAME_WORK
from brushprint.models.painters.model import PaintersModel
from brushprint.models.painters.scoring import NO_ART, OTHERS
from model_training.folds import group_numbers, joined_groups
from model_training.fusion.table import NO_ART as NO_ART_KINDS

PAINTERS_WORKS = "painters_works"
"""The kind of a work by one of the model's painters, whose name is its `artist`."""
_BLOCK = 1024


@dataclass(frozen=True)
class Gallery:
    codes: Codes
    works: list[KnownWork]
    groups: Indices
    """The rows of one group are never parted in validation."""

    @classmethod
    def of(cls, model: PaintersModel) -> Gallery:
        known = model.known_works
        return cls(model.codes, [known.works[at] for at in known.work_of_row], model.group_of_row)

    def __len__(self) -> int:
        return len(self.works)

    def __getitem__(self, rows: Mask | Indices) -> Gallery:
        works = [self.works[row] for row in np.arange(len(self))[rows]]
        return Gallery(self.codes[rows], works, self.groups[rows])

    def __add__(self, other: Gallery) -> Gallery:
        groups = np.r_[self.groups, other.groups + self.groups.max() + 1]
        return Gallery(np.vstack([self.codes, other.codes]), self.works + other.works, groups)

    @property
    def kinds(self) -> dict[str, int]:
        return dict(Counter(work.kind for work in self.works).most_common())

    def columns(self, painters: Sequence[str]) -> Indices:
        """Each row's column of the scores: its painter's place, or `OTHERS` or `NO_ART`."""
        places = {name: place for place, name in enumerate(painters)}

        def column(work: KnownWork) -> int:
            if work.kind == PAINTERS_WORKS:
                return places[work.artist]
            return NO_ART if work.kind in NO_ART_KINDS else OTHERS

        return np.array([column(work) for work in self.works])

    def named(self, painters: Sequence[str]) -> list[str]:
        """The names that a model reads: its painters', then those of the other painters here."""
        others = {work.artist for work in self.works if work.kind == OTHER_PAINTERS}
        return [*painters, *sorted(others)]

    def in_ruling_group(self) -> Mask:
        """The rows of any group that holds more than half of a painter's pictures."""
        pairs = [(it.artist, group) for it, group in zip(self.works, self.groups, strict=True)]
        sizes, totals = Counter(pairs), Counter(artist for artist, _ in pairs)
        ruling: Mask = np.array([2 * sizes[pair] > totals[pair[0]] for pair in pairs])
        ruling &= [work.kind == PAINTERS_WORKS for work in self.works]
        return ruling

    def with_duplicates_joined(self) -> Gallery:
        pairs = same_works(self.codes, self.codes)
        return replace(self, groups=joined_groups(group_numbers(self.groups), pairs))


def same_works(first: Codes, second: Codes) -> Indices:
    """Shape (pairs, 2): a row of `first` and one of `second` that show one work."""
    pairs = [
        np.argwhere(cosines >= SAME_WORK) + np.array([start, 0])
        for start, cosines in cosines_in_blocks(first, second)
    ]
    return np.vstack(pairs)


def cosines_in_blocks(first: Codes, second: Codes) -> Iterator[tuple[int, Matrix]]:
    """For some rows of `first` at a time: the first of them, and their cosines to `second`."""
    theirs = unit_rows(second)
    for start in range(0, len(first), _BLOCK):
        yield start, unit_rows(first[start : start + _BLOCK]) @ theirs.T
