"""From the words in `wording/` to directions in the encoder's space."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from brushprint.arrays import Indices, Matrix, Vector, unit_rows
from brushprint.features.concepts import AGGREGATES, Content, MetaClasses, meta_classes
from brushprint.features.encoder.text import embed_texts
from brushprint.features.style_channels import EXTRACTION
from brushprint.models.style.scorers import Linear, Prompts
from brushprint.names import may_be_painter, name_key, name_words
from model_training.feature_cache import remembered

# Cosines become logits at about the encoder's own scale; styles take a softer maximum.
_SCALE, _STYLE_SHARPNESS = 100, 30
# In those logits, about midway between photographs that show a thing and those that do not.
_OBJECT_OFFSET, _PERSON_OFFSET = 4.0, 0.5
_PHOTOGRAPH_MARGIN = 1.5
"""In favour of art: a photographed sculpture or a photorealist canvas is still a work of art."""
_UNTRAINED_OFFSET = 3.0
_BY = "a painting by "


@cache
def wording(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("wording") / f"{name}.toml").read_text("utf-8"))


def movement_named(style: str) -> str | None:
    """The movement in `wording/movements.toml` that goes by this name, if there is one."""
    for slug, known in wording("movements").items():
        # WikiArt adds a second name in brackets: "Mannerism (Late Renaissance)".
        if name_key(style.partition("(")[0]) in map(name_key, [slug, *known["names"]]):
            return slug
    return None


def movement(style: str) -> dict[str, list[str]] | None:
    return dict(wording("movements")[slug]) if (slug := movement_named(style)) else None


def style_texts(style: str) -> list[str]:
    if known := movement(style):
        name = known["names"][0]
        return [
            f"an artwork in the {name} style",
            *(f"{each} painting" for each in known["names"]),
            *(f"{look}, {name}" for look in known["looks"]),
            *(_BY + artist for artist in known["artists"]),
        ]
    for slug, descriptions in wording("vocabularies")["descriptions"].items():
        if name_key(slug) == name_key(style):
            return list(descriptions)
    name = style.replace("-", " ").replace("_", " ")
    return [name, f"a picture in the {name} style"]


def style_prompts(styles: Sequence[str]) -> Prompts:
    texts = [style_texts(style) for style in styles]
    directions = _STYLE_SHARPNESS * embedded([text for each in texts for text in each])
    return Prompts(directions, np.zeros(len(directions), np.float32), _starts(texts))


def painters_named(styles: Sequence[str], groups: Mapping[str, int]) -> list[tuple[int, int]]:
    """Each row of `style_prompts` that may name one of the `groups`, with that group's number."""
    by_word = defaultdict[str, set[str]](set)
    for name in groups:
        for word in name_words(name):
            by_word[word].add(name)
    texts = [text for style in styles for text in style_texts(style)]
    painters = {row: text.removeprefix(_BY) for row, text in enumerate(texts) if _BY in text}
    spelled_out = set(map(name_key, painters.values()))
    return [
        (row, groups[name])
        for row, painter in painters.items()
        for name in sorted(set().union(*(by_word[word] for word in name_words(painter))))
        # `raphael` is the prompts' Raphael, and so not their Raphael Kirchner.
        if name_key(name) == name_key(painter)
        or (name_key(name) not in spelled_out and may_be_painter(painter, name))
    ]


def medium_prompts(styles: Sequence[str]) -> Prompts:
    """Two classes: works of art, in these styles above all, and ordinary photographs."""
    artworks = [text for style in styles for text in style_texts(style)]
    texts = [artworks + wording("content")["artworks"], wording("content")["photographs"]]
    offsets = np.repeat(
        np.array([0, _PHOTOGRAPH_MARGIN], np.float32), [len(each) for each in texts]
    )
    return Prompts(_SCALE * embedded([*texts[0], *texts[1]]), offsets, _starts(texts))


def untrained_classifiers() -> Linear:
    """Logits for the Flickr and AVA styles, each against the mean of them all."""
    described = wording("vocabularies")["descriptions"].values()
    directions = unit_rows(np.array([embedded(texts).mean(axis=0) for texts in described]))
    bias = np.full(len(directions), -_UNTRAINED_OFFSET, np.float32)
    return Linear(_SCALE * (directions - directions.mean(axis=0)).T, bias)


def content_classifiers() -> Content:
    words = wording("content")
    classes = [list(words["classes"][aggregate].values()) for aggregate in AGGREGATES]
    directions = embedded([text for each in classes for text in each])
    directions -= embedded(words["background"]).mean(axis=0)
    scenes = words["scenes"]
    peopled = [f"{who} {scene}" for who in ("people and", "a person with") for scene in scenes]
    added = embedded(peopled).mean(axis=0) - embedded(scenes).mean(axis=0)
    directions[-1] = directions[-1] / 2 + 2 * added
    offsets = np.array([_OBJECT_OFFSET] * (len(directions) - 1) + [_PERSON_OFFSET], np.float32)
    return Content(_SCALE * directions, offsets, _starts(classes))


def meta_class_code() -> MetaClasses:
    return meta_classes(embedded(wording("content")["concepts"]))


def _starts(lists: Sequence[Sequence[str]]) -> Indices:
    return np.cumsum([0, *map(len, lists[:-1])])


def embedded(texts: Sequence[str]) -> Matrix:
    """Unit rows, kept on disk, because a text costs as much as a picture."""
    return np.array([_embedded(text) for text in texts])


def _embedded(text: str) -> Vector:
    encoder = EXTRACTION.encoder
    return remembered([text, encoder], lambda: {"text": embed_texts([text], encoder)[0]})["text"]
