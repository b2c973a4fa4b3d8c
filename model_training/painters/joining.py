"""A user's works, joined to those of a model that exists."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from brushprint.arrays import Mask
from brushprint.errors import DataError
from brushprint.models.authentication.work_kinds import OTHER_PAINTERS
from brushprint.models.painters.model import PaintersModel
from brushprint.names import may_be_painter
from model_training.folds import group_numbers
from model_training.painters.code_space import CodeSpace
from model_training.painters.enrolling import Enrolment
from model_training.painters.gallery import PAINTERS_WORKS, Gallery, cosines_in_blocks, same_works
from model_training.painters.measuring import measure_works
from model_training.painters.training import Course
from model_training.provenance import known_works

MOST_PICTURES = 30_000
"""Their kernel takes 3.6 GB."""
_WORKS_OF_EACH_OTHER, _NEAREST_OTHERS = 10, 1500
_RECOGNISED = 0.5
"""A mean probability, over a painter's works, from which they may be another name's."""


def course_for(
    enrolment: Enrolment, base: PaintersModel, *, is_adding: bool
) -> tuple[Course, list[str]]:
    """The course, and remarks on it.

    Unless the works are added to them, the painters of `base` show what `unknown` means.
    """
    whole, space = Gallery.of(base), CodeSpace.of(base)
    if len(enrolment.works) + len(whole) > MOST_PICTURES:
        raise DataError(
            f"There are {len(enrolment.works):,} pictures, and this model has room for "
            f"{MOST_PICTURES - len(whole):,}. Give fewer of each painter: 100 are plenty."
        )
    own = _gallery(enrolment, space)
    recognised = dict(_recognised(own, base))
    earlier = whole if is_adding else _as_others(whole)
    earlier = earlier[_still_wanted(earlier, own, set(recognised.values()))]
    gallery = (own + (earlier if is_adding else _thinned(earlier, own))).with_duplicates_joined()

    directions = dict(zip(whole.named(list(base.card.painters)), base.names, strict=True))
    new = {
        name: label for name, label in enrolment.painters.items() if name not in base.card.painters
    }
    directions |= zip(new, space.name_directions(list(new.values())), strict=True)
    # A painter of `base` is gone if the user has given all of his works to another.
    present = {work.artist for work in gallery.works if work.kind == PAINTERS_WORKS}
    painters = {name: label for name, label in enrolment.painters.items() if name in present}
    remarks = [
        f"The works of {new[name][:100]!r} are much like those of {enrolment.painters[other]}. "
        "If they are one painter, say so with --aliases."
        for name, other in recognised.items()
        if is_adding and name in new and other in painters
    ]
    supplied = np.arange(len(gallery)) < len(own)
    remarks += [
        f"Most pictures of {enrolment.painters[name][:100]!r} are one `group`, or so alike that "
        "they count as one work. The figures say little of that painter; add other works."
        for name in sorted({it.artist for it in gallery[gallery.in_ruling_group()].works})
    ]
    return Course(space, gallery, painters, directions, supplied), remarks


def _gallery(enrolment: Enrolment, space: CodeSpace) -> Gallery:
    works = enrolment.works
    digests, values, _ = measure_works(works, space.extraction)
    first_of = dict(zip(reversed(digests), reversed(works), strict=True))
    for work, digest in zip(works, digests, strict=True):
        if (first := first_of[digest]).artist != work.artist:
            raise DataError(
                f"{first.name} and {work.name} are the same file, under two attributions. "
                "Remove the one that is wrong."
            )
    groups = group_numbers([work.group for work in works])
    return Gallery(space.codes(values), known_works(works, enrolment.kinds, digests), groups)


def _as_others(earlier: Gallery) -> Gallery:
    works = [
        replace(work, kind=OTHER_PAINTERS) if work.kind == PAINTERS_WORKS else work
        for work in earlier.works
    ]
    return replace(earlier, works=works)


def _thinned(earlier: Gallery, own: Gallery) -> Gallery:
    """Of the other painters, a few works each, and those most easily taken for the user's."""
    artists = np.array([work.artist for work in earlier.works])
    kept = np.array([work.kind != OTHER_PAINTERS for work in earlier.works])
    for name in np.unique(artists[~kept]):
        rows = np.flatnonzero(artists == name)
        kept[rows[:: max(1, len(rows) // _WORKS_OF_EACH_OTHER)]] = True
    nearest = np.concatenate(
        [it.max(axis=1) for _, it in cosines_in_blocks(earlier.codes, own.codes)]
    )
    kept[np.argsort(-nearest, kind="stable")[:_NEAREST_OTHERS]] = True
    return earlier[kept]


def _recognised(own: Gallery, base: PaintersModel) -> Iterator[tuple[str, str]]:
    """The user's painters whom `base` takes for one of its own, whatever they are called."""
    artists = np.array([work.artist for work in own.works])
    for name in sorted(set(artists.tolist()) - {""}):
        scores = np.array([base.scores(code) for code in own.codes[artists == name]])
        means = base.probabilities(scores).mean(axis=0)[:-1]
        if means.max() >= _RECOGNISED:
            yield name, list(base.card.painters)[means.argmax()]


def _still_wanted(earlier: Gallery, own: Gallery, recognised: set[str]) -> Mask:
    """No work of the user's, and none of their painters, may stand for others as well."""
    painters, digests = {it.artist for it in own.works} - {""}, {it.digest for it in own.works}
    others = {work.artist for work in earlier.works if work.kind == OTHER_PAINTERS}
    others = {
        it for it in others if it in recognised or any(may_be_painter(it, p) for p in painters)
    }
    wanted = np.array(
        [
            not (work.digest in digests or (work.kind == OTHER_PAINTERS and work.artist in others))
            for work in earlier.works
        ]
    )
    # Where two photographs of a work are attributed differently, the user's attribution holds.
    for row, other in same_works(own.codes, earlier.codes):
        wanted[other] &= own.works[row].artist == earlier.works[other].artist
    return wanted
