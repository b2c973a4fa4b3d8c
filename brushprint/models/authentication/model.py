"""A model of one artist: a method's features, judged by the distance rule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from brushprint.arrays import Matrix, Vector
from brushprint.blas import one_blas_thread
from brushprint.errors import DataError, ModelError
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.view import Area, View, Viewable
from brushprint.images import Region
from brushprint.images.corners import Corners
from brushprint.models.artifact import Artifact
from brushprint.models.authentication import cautions
from brushprint.models.authentication.card import AuthenticationCard
from brushprint.models.authentication.reference import DETAILS, WHOLE_WORKS, Reference
from brushprint.models.authentication.results import (
    Caution,
    Contribution,
    Heatmap,
    Judgement,
    ModelInfo,
    Neighbour,
    Recognised,
    Score,
)
from brushprint.models.authentication.rule import Rule
from brushprint.models.authentication.together import Together, cautions_of, disagreement_of
from brushprint.models.known_works import KnownWorks
from brushprint.models.model import Model


class Features(Protocol):
    """A method's half of a model: from a picture to the values that the rule reads."""

    descriptions: list[str]
    working_size: int | None
    encoder: Encoder | None

    def view(self, source: Viewable, area: Area | None) -> View:
        """The part of the picture that this method looks at."""

    def decode(self, view: View) -> None:
        """Read the pixels that `values` needs, if the view keeps them."""

    def require_judgeable(self, view: View) -> None:
        """Raise the `PictureError` that `values` would, without measuring."""

    def values(self, view: View) -> Vector:
        """One value for each of the rule's features."""

    def scored_corners(self, view: View) -> Corners:
        """Of the part of the view that the values come from."""

    def is_detail(self, view: View) -> bool:
        """Whether the view is a passage of a work; `PictureError` if it is too small a one."""

    def lacks_colour(self, view: View) -> bool:
        """Whether the method looks at colour, and the view has none."""

    def recognise(self, view: View, known: KnownWorks) -> tuple[Recognised | None, list[Neighbour]]:
        """The training work that the view shows or copies, if any, and those most like it."""

    def evidence(self, view: View) -> Matrix:
        """A grid over the view, from −1 (against the artist) to 1 (for the artist)."""

    def warm_up(self) -> None:
        """Load and compile whatever the first picture would otherwise wait for."""


@dataclass(frozen=True)
class AuthenticationModel(Model):
    info: ModelInfo
    card: AuthenticationCard
    rule: Rule
    features: Features
    whole_works: Reference
    details: Reference
    """That of whole works, if the model was not tested on details."""

    @classmethod
    def of(
        cls, name: str, artifact: Artifact, card: AuthenticationCard, features: Features
    ) -> AuthenticationModel:
        whole, details = (
            Reference.from_arrays(artifact.arrays, of) for of in (WHOLE_WORKS, DETAILS)
        )
        if not details.distances:
            details = Reference(whole.distances, ratios={})
        info = ModelInfo(name, card.method, artifact.id, card.validated)
        known_works = KnownWorks.from_arrays(artifact.arrays)
        return cls(info, card, artifact, known_works, card.rule, features, whole, details)

    @property
    def known_distances(self) -> Mapping[str, Vector]:
        """Of whole works out of fold, under `own_works` and each kind of rival."""
        return self.whole_works.distances

    @property
    def artist(self) -> str:
        return self.card.artist

    @property
    def working_size(self) -> int | None:
        return self.features.working_size

    @property
    def encoder(self) -> Encoder | None:
        return self.features.encoder

    def describe(self, in_full: bool = False) -> dict[str, Any]:
        described = super().describe() | {"descriptions": self.features.descriptions}
        if in_full:
            known = self.known_distances.items()
            described["known_distances"] = {kind: each.tolist() for kind, each in known}
        return described

    def decode(self, view: View) -> None:
        self.features.decode(self.features.view(view, None))

    def warm_up(self) -> None:
        self.features.warm_up()

    @one_blas_thread()
    def score(self, source: Viewable, region: Area | None = None) -> Score:
        """Judge a path, bytes, file, Pillow image or array, or one `Region` or `Corners` of it.

        >>> import brushprint
        >>> score = brushprint.load("van-gogh").score("painting.jpg")
        >>> (score.verdict == "consistent") == (score.distance < score.threshold)
        True
        """
        view = self.features.view(source, region)
        values = self.features.values(view)
        known_work, nearest = self.features.recognise(view, self.known_works)
        same_file = view.picture.info.sha256 in self.known_works.digests
        of_picture = list(cautions.of_known_work(known_work, same_file))
        if self.features.lacks_colour(view):
            of_picture += cautions.of_monochrome(self.card)
        judgement = self._judge(values, self.features.is_detail(view), known_work, of_picture)
        corners = self.features.scored_corners(view)
        return Score(
            **vars(judgement),
            nearest=nearest,
            image=view.picture.info,
            region=corners.region,
            corners=corners.as_json(),
        )

    def score_together(self, sources: Iterable[Viewable]) -> Together:
        """Give one answer for several photographs of one object.

        >>> import brushprint
        >>> model = brushprint.load_authentication()
        >>> together = model.score_together(["painting.jpg", "snapshot.jpg"])
        >>> together.disagreement.nearest <= together.disagreement.farthest
        True
        """
        return self.combine([self.score(source) for source in sources])

    def combine(self, scores: Sequence[Score]) -> Together:
        """Like `score_together`, from this model's scores. A repeated picture counts once."""
        distinct = list({(it.image.sha256, str(it.corners)): it for it in scores}.values())
        if not distinct:
            raise DataError("There is no photograph to judge. Give at least one.")
        if any(score.model.id != self.info.id for score in distinct):
            raise ModelError("The scores are another model's. Score the photographs again.")
        values = np.mean([[part.value for part in it.contributions] for it in distinct], axis=0)
        disagreement = disagreement_of(distinct)
        split = list(cautions_of(distinct, disagreement))
        of_pictures = [
            it for score in distinct for it in score.cautions if it.code in cautions.OF_PICTURES
        ]
        recognised = [score.known_work for score in distinct if score.known_work]
        judgement = self._judge(
            values,
            any(score.is_of_detail for score in distinct),
            min(recognised, key=lambda work: work.relation != "same_object", default=None),
            [*split, *dict.fromkeys(of_pictures)],
        )
        judgement = replace(judgement, borderline=judgement.borderline or bool(split))
        return Together(**vars(judgement), disagreement=disagreement, photographs=list(scores))

    @one_blas_thread()
    def heatmap(self, source: Viewable, region: Area | None = None) -> Heatmap:
        """Show which parts of the picture speak for and against the artist.

        >>> import brushprint
        >>> part = brushprint.Region(0, 0, 400, 300)
        >>> grid = brushprint.load_authentication().heatmap("painting.jpg", part).grid
        >>> len(grid), len(grid[0])
        (16, 16)
        """
        view = self.features.view(source, region)
        grid = self.features.evidence(view).astype(float).round(3).tolist()
        return Heatmap(grid, view.region, view.corners.as_json(), self.info, view.picture.info)

    def scored_region(self, source: Viewable) -> Region:
        """The `region` that `score` would give, or its refusal, with nothing measured."""
        view = self.features.view(source, None)
        self.features.require_judgeable(view)
        return self.features.scored_corners(view).region

    def _judge(
        self, values: Vector, detail: bool, known_work: Recognised | None, more: list[Caution]
    ) -> Judgement:
        distance = float(self.rule.distances(values))
        accepted = distance < self.rule.threshold
        reference = self.details if detail else self.whole_works
        evidence = reference.evidence(distance)
        return Judgement(
            verdict="consistent" if accepted else "inconsistent",
            artist=self.artist,
            distance=distance,
            threshold=self.rule.threshold,
            borderline=self.rule.is_borderline(distance),
            contributions=self._contributions(values),
            standing=reference.standing(distance),
            evidence=evidence,
            cautions=[
                *cautions.of_model(self.card),
                *more,
                *([cautions.of_detail(self.card)] if detail else []),
                *(cautions.of_acceptance(self.card, evidence) if accepted else []),
            ],
            known_work=known_work,
            model=self.info,
        )

    def _contributions(self, values: Vector) -> list[Contribution]:
        rule = self.rule
        deviations = rule.deviations(values)
        squares = deviations**2 if deviations.any() else np.ones_like(deviations)
        numbers = np.c_[values, rule.scales, rule.center, deviations, squares / squares.sum()]
        return [
            Contribution(feature, description, *row)
            for feature, description, row in zip(
                rule.features, self.features.descriptions, numbers.tolist(), strict=True
            )
        ]
