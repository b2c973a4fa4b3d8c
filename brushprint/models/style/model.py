"""A style model: trained styles, and the vocabularies that come from text prompts alone."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Matrix, Vector
from brushprint.blas import one_blas_thread
from brushprint.features.concepts import (
    AGGREGATES,
    CONTENT,
    META_CLASSES,
    Content,
    MetaClasses,
    sigmoid,
)
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.extraction import Extraction
from brushprint.features.finder import surface
from brushprint.features.style_channels import EMBEDDING, REVISIONS
from brushprint.features.view import Area, View, Viewable, view_of
from brushprint.images import Region
from brushprint.models.artifact import Artifact
from brushprint.models.known_works import KnownWorks
from brushprint.models.model import Card, Figures, Identity, Model
from brushprint.models.style.results import Confidence, Styles, Untrained
from brushprint.models.style.scorers import (
    CODE,
    Artists,
    Blend,
    Channels,
    Coder,
    Exemplars,
    Linear,
    Prompts,
    Resolution,
    channel_read_by,
)

CONTENT_PART, META_PART, CODE_PART = (f"{name} channel" for name in (CONTENT, META_CLASSES, CODE))
MEDIUM_PART, RESOLUTION_PART, UNTRAINED_PART = "medium", "resolution", "untrained"
_PART_TYPES = {
    "linear": Linear,
    "prompts": Prompts,
    "exemplars": Exemplars,
    "artists": Artists,
    "coder": Coder,
    "content": Content,
    "meta-classes": MetaClasses,
    "resolution": Resolution,
}
"""By the tags that cards hold."""
_MEDIUM_STEEPNESS = 2.5


@dataclass(frozen=True)
class Scores:
    """Each in the order of the card's list of names."""

    styles: Vector
    artwork: float
    untrained: Vector
    content: Vector


@dataclass(frozen=True, kw_only=True)
class StyleCard(Card):
    styles: list[str]
    untrained_styles: list[str]
    vocabularies: dict[str, list[str]]
    aliases: dict[str, list[str]]
    channels: list[str]
    """Those that the blend reads."""
    blend: Blend
    recipes: dict[str, Figures]
    """How each channel's classifiers were fitted."""
    extraction: Extraction
    parts: dict[str, str]
    """The tag of each part's type."""
    notes: list[str]
    seed: int


@dataclass(frozen=True)
class StyleModel(Model):
    card: StyleCard
    parts: dict[str, Any]
    """The blend's members, and the parts that hold the other prompts' embeddings."""

    @property
    def extraction(self) -> Extraction:
        return self.card.extraction

    @property
    def working_size(self) -> int:
        return self.extraction.working_size

    @property
    def encoder(self) -> Encoder:
        return self.extraction.encoder

    def describe(self, in_full: bool = False) -> dict[str, Any]:
        return super().describe() | {"encoder": asdict(self.encoder)}

    def decode(self, view: View) -> None:
        view.decode(self.extraction)

    def warm_up(self) -> None:
        surface.warm_up()
        self.score(np.zeros((8, 8, 3), np.uint8), Region(0, 0, 8, 8))

    @one_blas_thread()
    def score(self, source: Viewable, region: Area | None = None) -> Styles:
        """Rank the styles of a path, bytes, file, Pillow image or array, best first.

        >>> import brushprint
        >>> best, second, *_ = brushprint.load("styles").score("painting.jpg").styles
        >>> best.score >= second.score
        True
        """
        view = view_of(source, region)
        scores = self.scores(view)
        untrained = _best_first(self.card.untrained_styles, scores.untrained)
        vocabularies = {
            vocabulary: [style for style in untrained if style.name in names]
            for vocabulary, names in self.card.vocabularies.items()
        }
        return Styles(
            styles=_best_first(self.card.styles, scores.styles),
            artwork=scores.artwork,
            untrained=Untrained(**vocabularies),
            content=_best_first(AGGREGATES, scores.content),
            model=self.info,
            image=view.picture.info,
            region=view.region,
            corners=view.corners.as_json(),
        )

    def channels(self, view: View) -> Channels:
        """Those that the blend reads and the content, each as a matrix of one row."""
        wanted, extraction = {*self.card.channels, EMBEDDING}, self.extraction
        channels = {
            name: measure(view, extraction)[None]
            for name, measure in REVISIONS[extraction.channels].items()
            if name in wanted
        }
        embedding = channels[EMBEDDING]
        channels[CONTENT] = self.parts[CONTENT_PART].values(embedding)
        if META_CLASSES in wanted:
            channels[META_CLASSES] = self.parts[META_PART].values(embedding)
        if RESOLUTION_PART in self.parts:
            channels[EMBEDDING] = self.parts[RESOLUTION_PART].removed(embedding)
        if CODE_PART in self.parts:
            channels[CODE] = self.parts[CODE_PART].codes(channels)
        return channels

    def scores(self, view: View) -> Scores:
        channels, blend = self.channels(view), self.card.blend
        embedding = view.encoding_for(self.extraction).embedding[None]
        styles = blend.probabilities(
            {it: self.parts[it].scores(channels[channel_read_by(it)]) for it in blend.weights}
        )
        artwork = artwork_probabilities(self.parts.get(MEDIUM_PART), embedding)
        return Scores(
            styles[0] * artwork[0],
            float(artwork[0]),
            sigmoid(self.parts[UNTRAINED_PART].scores(embedding))[0],
            channels[CONTENT][0, -len(AGGREGATES) :],
        )


def build(name: str, artifact: Artifact) -> StyleModel:
    card, parts = artifact.card_as(StyleCard), {}
    if card.extraction.channels not in REVISIONS:
        raise ValueError(f"unknown channels {card.extraction.channels}")
    for part, tag in card.parts.items():
        kind = _PART_TYPES[tag]
        parts[part] = kind(*(artifact.arrays[f"{part}/{field.name}"] for field in fields(kind)))
    info = Identity(name, card.method, artifact.id)
    return StyleModel(info, card, artifact, KnownWorks.from_arrays(artifact.arrays), parts)


def artwork_probabilities(medium: Prompts | None, embeddings: Matrix) -> Vector:
    """That each picture is no ordinary photograph; 1 for a model that is not of art movements."""
    if medium is None:
        return np.ones(len(embeddings), np.float32)
    artwork, photograph = medium.scores(embeddings).T
    return sigmoid(_MEDIUM_STEEPNESS * (artwork - photograph))


def stored_parts(parts: Mapping[str, Any]) -> tuple[dict[str, str], dict[str, NDArray[Any]]]:
    """The card's `parts` and the artifact's arrays, as `build` reads them."""
    arrays = {
        f"{name}/{field.name}": getattr(part, field.name)
        for name, part in parts.items()
        for field in fields(part)
    }
    tags = {kind: tag for tag, kind in _PART_TYPES.items()}
    return {name: tags[type(part)] for name, part in parts.items()}, arrays


def _best_first(names: Iterable[str], scores: Vector) -> list[Confidence]:
    pairs = zip(names, scores.tolist(), strict=True)
    return [Confidence(*pair) for pair in sorted(pairs, key=lambda pair: -pair[1])]
