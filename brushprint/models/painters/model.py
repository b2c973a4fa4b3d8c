"""A model of many painters: which of them a picture is by, or that it is by none."""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Indices, Vector, unit_rows
from brushprint.errors import PictureError
from brushprint.features.blank import require_marks
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.extraction import Extraction
from brushprint.features.finder import surface
from brushprint.features.fusion_channels import REVISIONS, SMALLEST_SIDE
from brushprint.features.view import Area, View, Viewable, view_of
from brushprint.images import Region
from brushprint.models.artifact import Artifact
from brushprint.models.authentication.likeness import Codes, likeness
from brushprint.models.known_works import KnownWorks
from brushprint.models.model import Card, Identity, Model
from brushprint.models.painters.coding import Coder
from brushprint.models.painters.results import Painter, Painters


@dataclass(frozen=True, kw_only=True)
class PaintersCard(Card):
    painters: dict[str, str]
    """The label of each name, in the order that `painter_of_row` counts in."""
    extraction: Extraction


@dataclass(frozen=True)
class PaintersModel(Model):
    card: PaintersCard
    coder: Coder
    codes: Codes
    """A row for each training picture. `known_works.of_row` says which it is."""
    painter_of_row: Indices
    """A place in `card.painters`, or −1 for a work by none of them."""
    group_of_row: Indices
    """Rows that show one work share a number."""

    @property
    def working_size(self) -> int:
        return self.card.extraction.working_size

    @property
    def encoder(self) -> Encoder:
        return self.card.extraction.encoder

    def decode(self, view: View) -> None:
        view.decode(self.card.extraction)

    def warm_up(self) -> None:
        surface.warm_up()
        side = self.working_size
        self.coder.code(view_of(np.zeros((side, side, 3), np.uint8), Region(0, 0, side, side)))

    def cosines(self, view: View) -> Vector:
        """How alike the view is to each training picture, up to 1."""
        cosines: Vector = unit_rows(self.codes) @ unit_rows(self.coder.code(view))
        return cosines

    def score(self, source: Viewable, region: Area | None = None) -> Painters:
        """Rank the painters of a path, bytes, file, Pillow image or array, best first."""
        view = view_of(source, region)
        view.require_judgeable(SMALLEST_SIDE, self.card.extraction)
        scores = likeness(self.cosines(view)) @ self.artifact.arrays["weights"]
        odds, no_painter = np.exp(10 * np.append(scores.astype(float), 0.25)), None
        try:
            require_marks(view.pixels_for(self.card.extraction))
        except PictureError as error:
            odds[:-1], no_painter = 0, str(error)
        *probabilities, unknown = (odds / odds.sum()).tolist()
        named = zip(self.card.painters.items(), probabilities, strict=True)
        painters = [Painter(name, label, probability) for (name, label), probability in named]
        return Painters(
            painters=sorted(painters, key=lambda painter: -painter.probability),
            unknown=unknown,
            no_painter=no_painter,
            model=self.info,
            image=view.picture.info,
            region=view.region,
            corners=view.corners.as_json(),
        )


def build(name: str, artifact: Artifact) -> PaintersModel:
    card, arrays = artifact.card_as(PaintersCard), artifact.arrays
    if card.extraction.channels not in REVISIONS:
        raise ValueError(f"unknown channels {card.extraction.channels}")
    return PaintersModel(
        Identity(name, card.method, artifact.id),
        card,
        artifact,
        KnownWorks.from_arrays(arrays),
        Coder.from_arrays(card.extraction, arrays),
        arrays["codes"],
        arrays["painter_of_row"],
        arrays["group_of_row"],
    )
