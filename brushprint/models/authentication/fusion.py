"""The fusion method: five learned scores, each one channel against one kind of rival."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint import images
from brushprint.arrays import Codes, Matrix, Vector
from brushprint.features.blank import require_marks
from brushprint.features.details import is_detail
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.encoder.vision import image_encoder, load_meanwhile
from brushprint.features.extraction import Extraction
from brushprint.features.finder import surface
from brushprint.features.fusion_channels import EMBEDDING, REVISIONS, TEXTURE
from brushprint.features.monochrome import single_tone
from brushprint.features.view import Area, View, Viewable, view_of
from brushprint.images import Region
from brushprint.images.corners import Corners
from brushprint.models.artifact import Artifact
from brushprint.models.authentication import work_kinds
from brushprint.models.authentication.card import AuthenticationCard
from brushprint.models.authentication.likeness import (
    Comparison,
    Examples,
    LearnedScore,
    Projection,
    joined,
)
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.recognition import Recogniser, nearest_works
from brushprint.models.authentication.results import Neighbour, Recognised
from brushprint.models.known_works import KnownWorks

RIVALS = {
    work_kinds.OTHER_PAINTERS: "other painters",
    work_kinds.IMITATIONS: "imitations",
    work_kinds.EVERYTHING_ELSE: "everything else",
    work_kinds.HAND_MADE: "hand-made imitations",
    work_kinds.MACHINE_MADE: "machine-made imitations",
    work_kinds.REPAINTINGS: "repainted copies",
}
OVERALL = "overall"
"""All the channels at once: a rival that passes each alone seldom passes them together."""
_SMOOTHING = 1.0
"""In patches. One patch alone is mostly noise."""
_CONTRAST = 1.5


@dataclass(frozen=True)
class Levels:
    """Where the artist's own works lie on one score, out of fold."""

    cap: float
    """Their mean."""
    floor: float
    """Only 5% of them fall below it."""


@dataclass(frozen=True, kw_only=True)
class FusionCard(AuthenticationCard):
    extraction: Extraction
    smallest_side: int
    scores: dict[str, Levels]
    overall: dict[str, float]
    """Each channel's share in the cosine of `OVERALL`; empty if the model has no such score."""


@dataclass(frozen=True)
class Candidate:
    channel: str
    rival: str

    @property
    def name(self) -> str:
        return f"{self.channel}_vs_{self.rival}"


def candidates_of(channels: Iterable[str]) -> dict[str, Candidate]:
    candidates = (Candidate(channel, rival) for channel in (*channels, OVERALL) for rival in RIVALS)
    return {candidate.name: candidate for candidate in candidates}


def build(name: str, artifact: Artifact) -> AuthenticationModel:
    card = artifact.card_as(FusionCard)
    return AuthenticationModel.of(name, artifact, card, FusionFeatures(card, artifact.arrays))


def projection_arrays(projections: Mapping[str, Projection]) -> dict[str, NDArray[Any]]:
    return {
        **{f"center/{name}": each.center for name, each in projections.items()},
        **{f"axes/{name}": each.axes.astype(np.float16) for name, each in projections.items()},
    }


def read_projections(
    arrays: Mapping[str, NDArray[Any]], extraction: Extraction
) -> dict[str, Projection]:
    return {
        name: Projection(arrays[f"center/{name}"], arrays[f"axes/{name}"].astype(np.float32))
        for name in REVISIONS[extraction.channels]
    }


def fusion_arrays(
    projections: Mapping[str, Projection],
    codes: Mapping[str, Codes],
    scores: Mapping[str, LearnedScore],
) -> dict[str, NDArray[Any]]:
    """What `FusionFeatures` reads from an artifact."""
    return {
        **projection_arrays(projections),
        **{f"codes/{channel}": each for channel, each in codes.items()},
        **{f"weights/{name}": score.weights for name, score in scores.items()},
        **{f"direction/{name}": score.direction for name, score in scores.items()},
    }


class FusionFeatures:
    def __init__(self, card: FusionCard, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._card, self._extraction = card, card.extraction
        self._channels = REVISIONS[card.extraction.channels]
        self._grid = card.extraction.encoder.description.grid
        candidates = candidates_of(self._channels)
        self._chosen = [candidates[name] for name in card.features]
        self._caps = np.array([card.scores[name].cap for name in card.features])
        self._examples = {
            channel: Examples(projection, arrays[f"codes/{channel}"])
            for channel, projection in read_projections(arrays, card.extraction).items()
        }
        self._scores = {
            candidates[name]: LearnedScore(arrays[f"weights/{name}"], arrays[f"direction/{name}"])
            for name in card.scores
        }
        self._recogniser = Recogniser(arrays)
        words = {name: channel.description for name, channel in self._channels.items()}
        words[OVERALL] = "texture, handling, forms and subject together"
        self.descriptions = [
            f"{words[each.channel]}, against {RIVALS[each.rival]}" for each in self._chosen
        ]
        self.working_size: int | None = card.extraction.working_size
        self.encoder: Encoder | None = card.extraction.encoder

    def view(self, source: Viewable, area: Area | None) -> View:
        return view_of(source, area)

    def decode(self, view: View) -> None:
        view.decode(self._extraction)

    def require_judgeable(self, view: View) -> None:
        view.require_judgeable(self._card.smallest_side, self._extraction)
        require_marks(view.pixels_for(self._extraction))

    def values(self, view: View) -> Vector:
        """Each score, capped at the artist's mean: to be very typical is not to be far away."""
        if load_meanwhile(self._extraction.encoder):
            self._load_kernels()
        self.require_judgeable(view)
        shares = self._card.overall
        read = {*shares, *(candidate.channel for candidate in self._chosen)}
        comparisons = {name: self._compare(view, name) for name in self._channels if name in read}
        if shares:
            comparisons[OVERALL] = joined([(comparisons[it], shares[it]) for it in shares])
        values = [comparisons[each.channel].value(self._scores[each]) for each in self._chosen]
        capped: Vector = np.minimum(values, self._caps)
        return capped

    def scored_corners(self, view: View) -> Corners:
        return view.corners

    def is_detail(self, view: View) -> bool:
        return is_detail(view)

    def lacks_colour(self, view: View) -> bool:
        return single_tone(view.pixels_for(self._extraction)) is not None

    def recognise(self, view: View, known: KnownWorks) -> tuple[Recognised | None, list[Neighbour]]:
        pixels = view.pixels_for(self._extraction)
        embedding = self._channels[EMBEDDING].measure(view, self._extraction)
        nearest = nearest_works(self._examples[EMBEDDING].cosines(embedding), known)
        return self._recogniser.recognise(pixels, embedding, known), nearest

    def evidence(self, view: View) -> Matrix:
        """For each patch, the middle layers' scores against the rival that it is most like."""
        self.require_judgeable(view)
        by_rival: dict[str, list[Matrix]] = {}
        for name, channel in self._channels.items():
            if channel.patches is None:
                continue
            patches = channel.patches(view, self._extraction)
            for candidate in self._scores:
                if candidate.channel == name:
                    by_rival.setdefault(candidate.rival, []).append(self._map(candidate, patches))
        weakest = np.min([np.mean(maps, axis=0) for maps in by_rival.values()], axis=0)
        grid: Matrix = np.tanh(_CONTRAST * weakest)
        return grid

    def warm_up(self) -> None:
        images.warm_up()
        surface.warm_up()
        self._load_kernels()
        image_encoder(self._extraction.encoder).warm_up()

    def _load_kernels(self) -> None:
        side = self._extraction.working_size
        blank = view_of(np.zeros((side, side, 3), np.uint8), Region(0, 0, side, side))
        self._compare(blank, TEXTURE)
        self._recogniser.warm_up(blank.pixels_for(self._extraction))

    def _compare(self, view: View, channel: str) -> Comparison:
        values = self._channels[channel].measure(view, self._extraction)
        return self._examples[channel].compare(values)

    def _map(self, candidate: Candidate, patches: Matrix) -> Matrix:
        """The score, to first order, of a picture made of each neighbourhood alone.

        0 is the level that only 5% of the artist's works fall below.
        """
        examples, score = self._examples[candidate.channel], self._scores[candidate]
        mean = patches.mean(axis=0)
        shifts = np.einsum("ij,j->i", patches - mean, examples.slope(mean, score))
        offsets = np.subtract.outer(np.arange(self._grid), np.arange(self._grid))
        blur = np.exp(-0.5 * (offsets / _SMOOTHING) ** 2)
        blur /= blur.sum(axis=1, keepdims=True)
        level = examples.compare(mean).value(score) - self._card.scores[candidate.name].floor
        smooth: Matrix = blur @ shifts.reshape(self._grid, self._grid) @ blur.T
        return level + smooth
