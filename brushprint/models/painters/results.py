"""What a model of many painters answers. `dataclasses.asdict` of a result is its JSON form."""

from dataclasses import dataclass

from brushprint.images import ImageInfo, Region
from brushprint.models.model import Identity


@dataclass(frozen=True)
class Painter:
    name: str
    """Stable, for programs: `paul-cezanne`."""
    label: str
    """As people write it: Paul Cézanne."""
    probability: float


@dataclass(frozen=True)
class Painters:
    painters: list[Painter]
    """Every painter whom the model knows, best first."""
    unknown: float
    """The probability of none of them. With theirs, it sums to 1."""
    no_painter: str | None
    """Why the picture has no painter at all, as a photograph has none. `unknown` is then 1."""
    model: Identity
    image: ImageInfo
    region: Region
    corners: list[list[int]]

    def likeliest(self, count: int = 3) -> list[Painter]:
        """The first few that are worth showing, which may be none: each has 1% or more."""
        return [painter for painter in self.painters[:count] if painter.probability >= 0.01]
