"""Knowing a model's training works again, in whatever photograph and by whatever it keeps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from brushprint.arrays import Mask, Vector
from brushprint.features import fusion_channels
from brushprint.features.local_detail.codes import unpack
from brushprint.features.local_detail.layout import Layout
from brushprint.features.local_detail.matching import Query
from brushprint.features.local_detail.planes import plane_of
from brushprint.features.view import View
from brushprint.models.authentication.fusion import FusionCard, read_projections
from brushprint.models.authentication.likeness import Examples
from brushprint.models.authentication.results import Score, Work
from brushprint.models.known_works import KnownWork
from brushprint.models.model import Model
from brushprint.models.painters.model import PaintersModel
from brushprint.models.style.model import CODE_PART, StyleModel
from brushprint.models.style.scorers import CODE, EXEMPLARS
from brushprint.names import name_key, same_painter
from model_training.evaluation.question import Case
from model_training.paper.measuring import detail_pixels

type Sign = Literal["same_file", "same_catalogue_number", "same_object", "look_alike"]
type _Cosines = Callable[[View], Vector]

_LAYOUTS = "local_detail.layout"
_FUSION_CHANNELS = ("late_layers", "embedding")
_SAME_CODE, _SAME_LAYOUT = 0.7, 0.5
_SAME_SHORT_CODE = 0.86
"""For a style model that keeps only the principal axes, along which all works are more alike."""
_STANDING_OUT = 0.45
"""The nearest code's distance must also be under this share of the crowd's behind it, or a series
of very similar works would all be taken for one."""


@dataclass(frozen=True)
class Sighting:
    sign: Sign
    work: Work | None
    """None if the model keeps no list of its works."""

    @classmethod
    def of(cls, sign: Sign, known: KnownWork | Work | None) -> Sighting:
        if known is None:
            return cls(sign, None)
        return cls(sign, Work(known.kind, known.artist, known.title, known.year, known.catalogue))


class Memory:
    """What one model keeps of its training works."""

    def __init__(self, model: Model) -> None:
        self._model, works = model, model.known_works.works
        self._by_digest = {work.digest: work for work in works}
        self._by_number: dict[str, list[KnownWork]] = {}
        for work in works:
            if work.artist and (number := name_key(work.catalogue)):
                self._by_number.setdefault(number, []).append(work)
        self._layouts = list(model.artifact.arrays.get(_LAYOUTS, ()))
        self._cosines = _cosines_of(model)

    @property
    def knows_photographs(self) -> bool:
        return bool(self._layouts or self._cosines)

    def by_record(self, case: Case, digest: str) -> Sighting | None:
        """Without looking at the picture."""
        if digest in self._by_digest:
            return Sighting.of("same_file", self._by_digest[digest])
        for known in self._by_number.get(name_key(case.work.catalogue), ()):
            if case.work.artist and same_painter(case.work.artist, known.artist):
                return Sighting.of("same_catalogue_number", known)
        return None

    def by_sight(self, view: View, result: Any) -> Sighting | None:
        """`result` is the model's answer for the view, which may name the work already."""
        known_work = result.known_work if isinstance(result, Score) else None
        if known_work and known_work.relation == "same_object":
            return Sighting.of("same_object", known_work)
        return self._by_code(self._cosines(view)) if self._cosines else self._by_detail(view)

    def _by_code(self, cosines: Vector) -> Sighting | None:
        known = self._model.known_works
        # Local detail, where there is some, has decided already, and can tell a copy too.
        undecided = known.work_of_row >= len(self._layouts) if len(known.work_of_row) else True
        is_short = isinstance(self._model, StyleModel) and self._model.parts[CODE_PART].axes.size
        row = _outstanding(cosines, _SAME_SHORT_CODE if is_short else _SAME_CODE, undecided)
        return None if row is None else Sighting.of("look_alike", known.of_row(row))

    def _by_detail(self, view: View) -> Sighting | None:
        """For the paper's method, which has no encoder to propose works."""
        if not self._layouts:
            return None
        pixels = detail_pixels(view)
        place = _outstanding(Layout(plane_of(pixels)).resemblances(self._layouts), _SAME_LAYOUT)
        if place is not None:
            match = Query(pixels).agreement(unpack(self._model.artifact.arrays, place)).match()
            if match and match.relation == "same_object":
                return Sighting.of("same_object", self._model.known_works.works[place])
        return None


def _outstanding(cosines: Vector, least: float, among: Mask | bool = True) -> int | None:
    row = int(np.where(among, cosines, -1).argmax())
    # Far enough down to be past the work's own copies, and in a small model still among its like.
    crowd = np.sort(cosines)[-np.clip(len(cosines) // 8, 3, 20) :][0]
    stands_out = 1 - cosines[row] < _STANDING_OUT * (1 - crowd)
    return row if np.any(among) and cosines[row] >= least and stands_out else None


def _cosines_of(model: Model) -> _Cosines | None:
    """How to compare a view with each of the codes that the model keeps, if it keeps any."""
    if isinstance(model, PaintersModel):
        return model.cosines
    if isinstance(model, StyleModel) and EXEMPLARS in model.parts:
        return lambda view: model.parts[EXEMPLARS].cosines(model.channels(view)[CODE])[0]
    if isinstance(model.card, FusionCard):
        arrays, extraction = model.artifact.arrays, model.card.extraction
        projections = read_projections(arrays, extraction)
        channels = fusion_channels.REVISIONS[extraction.channels]
        books = {it: Examples(projections[it], arrays[f"codes/{it}"]) for it in _FUSION_CHANNELS}
        return lambda view: np.mean(
            [book.cosines(channels[it].measure(view, extraction)) for it, book in books.items()], 0
        )
    return None
