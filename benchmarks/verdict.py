"""The default verdict in process, beside the best alternative, and what its extras cost."""

from dataclasses import replace
from functools import partial

import brushprint
from benchmarks.pictures import jpeg, painting
from benchmarks.timing import Comparison, median_seconds
from brushprint.features.view import view_of


def stock():
    from benchmarks.stock import embed

    model = brushprint.load()
    for megapixels in (1, 12):
        body = jpeg(painting(megapixels))
        ours, theirs = median_seconds(partial(model.score, body), partial(embed, body), rest=0.1)
        work = f"default verdict, library, {megapixels} megapixels"
        yield Comparison(work, ours, "stock OpenVINO: decode and embedding", theirs, at_least=1.5)


def extras():
    model, painters, body = brushprint.load(), brushprint.load("painters"), jpeg(painting(1))
    bare = replace(model, features=_NoRecognition(model.features))

    def everything():
        model.score(view := view_of(body))
        painters.score(view)

    full, least = median_seconds(everything, partial(bare.score, body), rest=0.1)
    work = "verdict with `known_work`, `nearest` and `attribute`"
    yield Comparison(work, full, "the verdict alone", least, within=1.15)


class _NoRecognition:
    def __init__(self, features):
        self._features = features

    def __getattr__(self, name):
        return getattr(self._features, name)

    def recognise(self, view, known):
        return None, []
