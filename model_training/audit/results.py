"""What an audit found, as the writers get it."""

from dataclasses import dataclass, field
from typing import Literal

from brushprint.catalog.subject import Subject
from brushprint.models.model import Identity

type Status = Literal["judged", "no_artist", "not_own_hand", "too_few_works", "failed"]
DOUBTED = 0.5
"""From here up, an attribution is likelier wrong than right."""


@dataclass(frozen=True)
class Row:
    subject: Subject
    status: Status
    error: str = ""
    """Why there is no doubt."""
    artist: str = ""
    """The painter whom the attribution was taken to name."""
    doubt: float | None = None
    likelier_painter: str = ""
    works_compared: int | None = None
    """The artist's other works, in the catalogue and in the model."""
    conflict: str = ""
    """Where the same work is given to another painter. The doubt takes no account of it."""
    cautions: list[str] = field(default_factory=list)
    """The conflict is among them."""
    sha256: str = ""
    not_checked: str = ""
    resumed: bool = False


@dataclass(frozen=True)
class NearWork:
    title: str
    subject: Subject | None
    """None for one of the model's works, of which there is no picture."""


@dataclass(frozen=True)
class Comparison:
    """A doubted object, with the works most like it."""

    row: Row
    own: list[NearWork]
    rival: list[NearWork]


@dataclass(frozen=True)
class Painter:
    name: str
    spellings: list[str]
    """The catalogue's attributions that were taken to mean this painter."""
    objects: int
    known_works: int
    """Those in the model."""


@dataclass(frozen=True)
class Audit:
    rows: list[Row]
    """Most doubtful first. Those with no doubt follow, in the catalogue's order."""
    comparisons: list[Comparison]
    """Of the first rows."""
    painters: list[Painter]
    namesakes: list[tuple[str, str]]
    model: Identity

    @property
    def judged(self) -> list[Row]:
        return [row for row in self.rows if row.doubt is not None]

    @property
    def in_conflict(self) -> list[Row]:
        return [row for row in self.rows if row.conflict]

    @property
    def doubted(self) -> int:
        return sum((row.doubt or 0) >= DOUBTED for row in self.rows)
