"""A model of many painters: which of them a picture is by, or that it is by none."""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Codes, Indices, Matrix, Vector, unit_rows
from brushprint.blas import one_blas_thread
from brushprint.errors import PictureError
from brushprint.features.blank import require_marks
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.extraction import Extraction
from brushprint.features.finder import surface
from brushprint.features.fusion_channels import REVISIONS
from brushprint.features.view import Area, View, Viewable, view_of
from brushprint.images import Region
from brushprint.models.artifact import Artifact
from brushprint.models.authentication.likeness import CodeBook
from brushprint.models.known_works import KnownWorks
from brushprint.models.model import Card, Identity, Model
from brushprint.models.painters.coding import Coder, likeness
from brushprint.models.painters.results import Painter, Painters
from brushprint.models.painters.scoring import Calibration, Standings, is_no_art, name_scores

_NO_ART = "It looks like a photograph, a page of text or a pattern, and not like a work of art."


@dataclass(frozen=True, kw_only=True)
class PaintersCard(Card):
    painters: dict[str, str]
    """The label of each name, in the order that `painter_of_row` counts in."""
    calibration: Calibration
    extraction: Extraction
    smallest_side: int
    notes: list[str]


@dataclass(frozen=True)
class PaintersModel(Model):
    card: PaintersCard
    coder: Coder
    book: CodeBook
    painter_of_row: Indices
    """For each code, a place in `card.painters`, or −1 for a picture by none of them."""
    group_of_row: Indices
    """Codes that show one work share a number."""
    weights: Matrix
    """Shape (codes, columns of scores)."""
    names: Matrix
    """For each name, the direction in which a unit code gives the picture's cosine to it."""
    standings: Standings

    @property
    def codes(self) -> Codes:
        """A row for each training picture. `known_works.of_row` says which it is."""
        return self.book.codes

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
        self.cosines(view_of(np.zeros((side, side, 3), np.uint8), Region(0, 0, side, side)))

    def cosines(self, view: View) -> Vector:
        """How alike the view is to each training picture, up to 1."""
        return self.book.cosines(self.coder.code(view))

    @one_blas_thread()
    def score(self, source: Viewable, region: Area | None = None) -> Painters:
        """Rank the painters of a path, bytes, file, Pillow image or array, best first.

        >>> import brushprint
        >>> answer = brushprint.load("painters").score("painting.jpg")
        >>> round(answer.unknown + sum(painter.probability for painter in answer.painters), 6)
        1.0
        """
        view = view_of(source, region)
        view.require_judgeable(self.card.smallest_side, self.card.extraction)
        scores = self.scores(self.coder.code(view))[None]
        no_painter = self._why_blank(view) or (_NO_ART if is_no_art(scores)[0] else None)
        *probabilities, unknown = (
            [0.0] * len(self.card.painters) + [1.0]
            if no_painter
            else self.probabilities(scores)[0].tolist()
        )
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

    def scores(self, code: Codes) -> Vector:
        # Not BLAS, whose threads would compete with the encoder's.
        likenesses = likeness(self.book.cosines(code)).astype(np.float32)
        named = np.einsum("ij,j->i", self.names, unit_rows(code))
        scores: Vector = np.einsum("i,ij->j", likenesses, self.weights)
        scores += name_scores(named[None], len(self.card.painters))[0]
        return scores

    def probabilities(self, scores: Matrix) -> Matrix:
        """A column for each painter, and a last one for `unknown`."""
        return self.card.calibration.probabilities(scores, self.standings)

    def _why_blank(self, view: View) -> str | None:
        try:
            require_marks(view.pixels_for(self.card.extraction))
        except PictureError as error:
            return str(error)
        return None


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
        CodeBook(arrays["codes"]),
        arrays["painter_of_row"],
        arrays["group_of_row"],
        arrays["weights"].astype(np.float32),
        arrays["names"].astype(np.float32),
        Standings(arrays["work_counts"], arrays["narrowness"]),
    )
