"""Whether a picture shows a known work's very canvas, its composition, or neither."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Matrix, Pixels, Vector
from brushprint.features.local_detail.codes import KEYPOINTS, LocalDetail, Relation, unpack
from brushprint.features.local_detail.grain import grain_agreement, grain_code
from brushprint.features.local_detail.keypoints import (
    Keypoints,
    count_twins,
    find_keypoints,
    fit_mapping,
)
from brushprint.features.local_detail.layout import Layout
from brushprint.features.local_detail.planes import SIDE, blurred, plane_of, resized

MIN_LIKENESS = 0.7
"""Pictures whose embeddings have a lower cosine are not worth comparing."""
SAME_GRAIN = 0.27
SAME_KEYPOINTS = 128
"""So many agree only on one canvas. This names a picture too small or blurred to show grain."""
SAME_LAYOUT = 0.24

# The side that the picture is shrunk to, and the number of keypoints taken there.
_STORED_LEVELS = ((256, 108), (161, 54), (102, 30))
_QUERY_LEVELS = ((320, 300), (256, 500), (203, 350), (161, 250), (128, 200), (102, 120), (81, 70))
_CROP_LEVELS, _DETAIL_LEVELS = _QUERY_LEVELS[2:], _QUERY_LEVELS[3:6]
_STRETCH_STEP, _MOST_STEPS = 1.3, 4
_CONVINCING_KEYPOINTS = 10

_NEAREST, _MOST_ALIKE = 4, 2
_SHORTLIST, _WHOLES = 200, 40
"""How many of the nearest works are searched for a like layout, and for a detail's whole."""
_FEWEST_TWINS = 5
_LAYOUT_WEIGHT = 0.5
_FAINTEST_TEXTURE = 1.0
"""Grey levels, in three quarters of a picture, so that a few hard edges do not count."""


@dataclass(frozen=True)
class Match:
    relation: Relation
    strength: float
    """Below 1 for the same composition and above 1 for the same object: the highest is the best."""


@dataclass(frozen=True)
class Agreement:
    keypoints: int
    grain: float
    layout: float

    def match(self) -> Match | None:
        if self.grain >= SAME_GRAIN or self.keypoints >= SAME_KEYPOINTS:
            return Match("same_object", 1 + max(self.grain, SAME_GRAIN))
        return Match("same_composition", self.layout) if self.layout >= SAME_LAYOUT else None


class Query:
    """A picture to be compared with stored codes. What it works out is kept for the next one."""

    def __init__(self, pixels: Pixels) -> None:
        self._plane = plane_of(pixels)
        self._aspect = pixels.shape[1] / pixels.shape[0]
        self._level = cache(partial(find_keypoints, self._plane))

    def agreement(self, stored: LocalDetail) -> Agreement:
        mapping, keypoints = self._mapping(stored)
        mappings = [self._layout.search(stored.layout)]
        if keypoints >= _CONVINCING_KEYPOINTS:
            mappings.append(mapping)
        return Agreement(
            keypoints,
            grain_agreement(stored.grain, self._plane, mapping) if keypoints else 0.0,
            max(self._layout.agreement(stored.layout, each) for each in mappings),
        )

    def candidates(self, arrays: Mapping[str, NDArray[Any]], likenesses: Vector) -> list[int]:
        """The few rows of packed codes that are worth comparing.

        The embedding can rank a copy far from its original, and a detail far from its whole, so
        the layout and the keypoints help to choose.
        """
        nearest = np.argsort(-likenesses, kind="stable")[:_SHORTLIST]
        nearest = nearest[likenesses[nearest] >= MIN_LIKENESS]
        if len(nearest) <= _NEAREST:
            return [int(row) for row in nearest]
        codes = {int(row): unpack(arrays, row) for row in nearest}
        layouts = self._layout.resemblances([code.layout for code in codes.values()])
        blended = likenesses[nearest] + _LAYOUT_WEIGHT * layouts
        alike = nearest[np.argsort(-blended, kind="stable")[:_MOST_ALIKE]]
        whole = self._whole_among({int(row): codes[row] for row in nearest[_NEAREST:_WHOLES]})
        return list(dict.fromkeys(int(row) for row in (*nearest[:_NEAREST], *alike, *whole)))

    def _whole_among(self, codes: Mapping[int, LocalDetail]) -> list[int]:
        """The one row, if any, whose smallest spots appear enlarged in this picture."""
        ours, finest = self._keypoints(_DETAIL_LEVELS), _STORED_LEVELS[0][1]
        twins = {
            row: count_twins(Keypoints.unpacked(code.places[:finest], code.signs[:finest]), ours)
            for row, code in codes.items()
        }
        best = max(twins, key=twins.__getitem__)
        return [best] if twins[best] >= _FEWEST_TWINS else []

    def _mapping(self, stored: LocalDetail) -> tuple[Matrix, int]:
        """A picture of other proportions may have been squashed or cropped, so both are tried."""
        theirs = Keypoints.unpacked(stored.places, stored.signs)
        squashed = fit_mapping(theirs, self._keypoints(_QUERY_LEVELS))
        steps = round(math.log(self._aspect / stored.aspect, _STRETCH_STEP))
        if steps == 0 or abs(steps) > _MOST_STEPS or squashed[1] > KEYPOINTS / 2:
            return squashed
        cropped = fit_mapping(theirs, self._keypoints(_CROP_LEVELS, _STRETCH_STEP**steps))
        return max(squashed, cropped, key=lambda fit: fit[1])

    def _keypoints(self, levels: Sequence[tuple[int, int]], stretch: float = 1) -> Keypoints:
        return Keypoints.joined(self._level(side, count, stretch) for side, count in levels)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self._plane)


def describe(pixels: Pixels) -> LocalDetail:
    """The codes to keep of a known work."""
    plane = plane_of(pixels)
    places, signs = Keypoints.joined(find_keypoints(plane, *it) for it in _STORED_LEVELS).packed()
    aspect = pixels.shape[1] / pixels.shape[0]
    return LocalDetail(aspect, places, signs, grain_code(plane), Layout(plane).code())


def relation(query: Query, stored: LocalDetail, likeness: float) -> Match | None:
    """`likeness` is the cosine of the two pictures' embeddings."""
    return query.agreement(stored).match() if likeness >= MIN_LIKENESS else None


def is_plain(pixels: Pixels) -> bool:
    """Whether the surface is too smooth to be known by its grain, as in a field of one colour."""
    square = resized(plane_of(pixels), SIDE, SIDE)
    texture = np.abs(blurred(square, 0.9) - blurred(square, 1.8))
    return float(np.quantile(texture, 0.75)) < _FAINTEST_TEXTURE
