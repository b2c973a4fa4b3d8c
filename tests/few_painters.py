"""A small model of painters, trained on codes of the built-in one, which costs no encoding."""

import numpy as np

import brushprint
from brushprint.models.model import Provenance
from model_training.painters.code_space import CodeSpace
from model_training.painters.gallery import Gallery
from model_training.painters.training import Course, train


def course_of(names, works):
    """The first `works` of each painter, and some photographs."""
    model = brushprint.load_painters()
    whole = Gallery.of(model)
    labels = np.array([work.artist or work.kind for work in whole.works])
    gallery = whole[
        np.concatenate([np.flatnonzero(labels == it)[:works] for it in [*names, "photographs"]])
    ]
    return Course(
        CodeSpace.of(model),
        gallery,
        {name: model.card.painters[name] for name in names},
        dict(zip(model.card.painters, model.names, strict=True)),
        np.ones(len(gallery), bool),
    )


def write_sample(path):
    trained = train(course_of(["canaletto", "juan-gris"], 10), seed=0)
    trained.write(path, Provenance(20, 20, {}, {}, {}), [])
    return path
