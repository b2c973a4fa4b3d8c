"""What an authentication model answers. `dataclasses.asdict` of a result is its JSON form."""

from dataclasses import dataclass, field
from typing import Literal

from brushprint.features.local_detail.codes import Relation
from brushprint.images import ImageInfo, Region
from brushprint.models.model import Identity

type Verdict = Literal["consistent", "inconsistent"]


@dataclass(frozen=True)
class Contribution:
    feature: str
    description: str
    value: float
    scale: float
    center: float
    deviation: float
    """`value / scale − center`."""
    share: float
    """This feature's part of the squared distance."""


@dataclass(frozen=True)
class Accuracy:
    """How the model did on works that it had not seen, with selection redone in each fold."""

    accuracy: float
    balanced_accuracy: float
    majority_baseline: float
    works: int
    validation: str
    """`leave_one_out` or `k_fold`."""


@dataclass(frozen=True)
class ModelInfo(Identity):
    validated: Accuracy


@dataclass(frozen=True)
class Standing:
    """Where a distance falls among the out-of-fold distances of known works."""

    own_works_farther: float
    """Share of the artist's own works that lie farther from the center."""
    rivals_nearer: dict[str, float]
    """For each kind of rival, the share that lie nearer to the center."""


@dataclass(frozen=True)
class Evidence:
    likelihood_ratio: float
    """How many times likelier this distance is for the artist's work than for such a rival's."""
    interval: list[float]
    words: str


@dataclass(frozen=True)
class Caution:
    code: str
    text: str


@dataclass(frozen=True)
class Work:
    """One of the model's training works. What its list did not say is empty."""

    kind: str
    artist: str
    title: str
    year: int | None
    catalogue: str
    thumbnail: str | None = field(default=None, kw_only=True, repr=False)
    """A small JPEG as a `data:` URI, if the model was trained with `--thumbnails`."""


@dataclass(frozen=True)
class Recognised(Work):
    relation: Relation
    """Another photograph of that very canvas, or else a copy or another version."""


@dataclass(frozen=True)
class Neighbour(Work):
    likeness: float
    """The cosine of the two pictures' codes: 1 for the same picture."""


@dataclass(frozen=True)
class Judgement:
    """A verdict and its grounds, from one picture or from several."""

    verdict: Verdict
    artist: str
    distance: float
    threshold: float
    borderline: bool
    contributions: list[Contribution]
    standing: Standing
    evidence: dict[str, Evidence]
    """For each kind of rival that the model was tested against."""
    cautions: list[Caution]
    known_work: Recognised | None
    model: ModelInfo

    @property
    def main_contribution(self) -> Contribution | None:
        """The feature with the largest share. At distance 0 there is nothing to share."""
        return max(self.contributions, key=lambda part: part.share) if self.distance else None

    @property
    def is_of_detail(self) -> bool:
        return any(caution.code == "detail" for caution in self.cautions)


@dataclass(frozen=True)
class Score(Judgement):
    nearest: list[Neighbour]
    image: ImageInfo
    region: Region
    """The upright rectangle around `corners`."""
    corners: list[list[int]]
    """Of the area that was scored, clockwise from its top left, in the upright picture."""


@dataclass(frozen=True)
class Heatmap:
    grid: list[list[float]]
    """Rows of cells that cover the area, from −1 (against the artist) to 1 (for the artist)."""
    region: Region
    corners: list[list[int]]
    model: ModelInfo
    image: ImageInfo
