"""Make the shipped background from the public collections."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from brushprint.arrays import Matrix
from brushprint.features.extraction import Extraction
from brushprint.features.fusion_channels import EMBEDDING, TEXTURE
from brushprint.files import sha256_of
from brushprint.models.authentication.likeness import Projection
from brushprint.names import may_be_painter
from brushprint.parallel import map_in_order
from model_training.fusion.background import Background, Row
from model_training.fusion.copies import Copier, thumbnail_copy, toned_copy
from model_training.fusion.measuring import Copies, measure_channels, measure_image
from model_training.fusion.non_pictures import non_picture
from model_training.fusion.table import AS_GIVEN, NON_PICTURES, PHOTOGRAPHS, Channels, encode
from model_training.kinds import OTHER_ART
from model_training.wikiart import with_title
from model_training.works import Work, read_works

_CODES = {
    TEXTURE: (192, 0.25),
    "early_layers": (640, 0.3),
    "late_layers": (256, 0.25),
    EMBEDDING: (640, 0.1),
}
"""Each code's length, and the power of its spread that each principal axis is divided by."""
_VAN_GOGHS, _NON_PICTURES = 60, 180
_SET_ASIDE = "0"
"""Files of `painters/` whose names begin so are left out, so that tests have unseen rivals."""

type _Rows = list[tuple[Row, Channels]]


def build_background(
    data: Path,
    imitations: Sequence[Work],
    extraction: Extraction,
    art_among: Container[str] | None = None,
) -> Background:
    """`art_among` keeps only the thumbnails with those digests, for a costly extraction."""
    rows_of = partial(_rows, extraction)
    painters, styles, photos = (
        read_works([data / name / "manifest.csv"]) for name in ("painters", "styles", "photos")
    )
    listed = {work.path.resolve() for work in painters if work.path}
    styles = [replace(with_title(work), artist=work.group) for work in styles]
    painters = [with_title(work) for work in painters if not is_set_aside(work)]
    van_goghs = [work for work in painters if may_be_painter(work.artist, "van-gogh")]
    rivals = [work for work in painters if work.artist != van_goghs[0].artist]
    full_size = [work for work in rivals if _folder(work) not in ("painters", "styles")]
    thumbnails = [work for work in rivals if _folder(work) in ("painters", "styles")]
    thumbnails += [work for work in styles if work.path and work.path.resolve() not in listed]
    thumbnails, toned = (_among(works, art_among) for works in (thumbnails, styles[::10]))
    parts = [
        rows_of(full_size, OTHER_ART),
        _as_if_full_size(extraction, rows_of(thumbnails, OTHER_ART), full_size[::4]),
        rows_of(toned, OTHER_ART, toned_copy),
        rows_of(photos, PHOTOGRAPHS),
        rows_of(photos, PHOTOGRAPHS, toned_copy),
        _non_pictures(extraction),
    ]
    measured = [channels for part in parts for _, channels in part]
    projections = {
        channel: _projection(np.array([each[channel] for each in measured]), len(full_size), *code)
        for channel, code in _CODES.items()
    }
    # Added last, so that the projections owe nothing to the works that test them.
    parts.append(rows_of([*van_goghs[:: len(van_goghs) // _VAN_GOGHS], *imitations], OTHER_ART))
    rows, channels = zip(*(pair for part in parts for pair in part), strict=True)
    return Background(extraction, projections, encode(channels, projections), rows)


def _among(works: Sequence[Work], digests: Container[str] | None) -> list[Work]:
    return [it for it in works if digests is None or (it.path and sha256_of(it.path) in digests)]


def _as_if_full_size(extraction: Extraction, thumbnails: _Rows, full_size: Sequence[Work]) -> _Rows:
    """Undo the mean effect of shrinking. Otherwise a small file would speak against the artist."""
    whole, shrunk = (_rows(extraction, full_size, OTHER_ART, it) for it in (None, thumbnail_copy))
    pairs = [(before, after) for (_, before), (_, after) in zip(whole, shrunk, strict=True)]
    losses = {
        name: np.mean([before[name] - after[name] for before, after in pairs], 0) for name in _CODES
    }
    return [
        (row, {name: values + losses[name] for name, values in channels.items()})
        for row, channels in thumbnails
    ]


def is_set_aside(work: Work) -> bool:
    return _folder(work) == "painters" and Path(work.name).name.startswith(_SET_ASIDE)


def _folder(work: Work) -> str:
    return work.path.resolve().parents[1].name if work.path else ""


def _rows(
    extraction: Extraction, works: Sequence[Work], kind: str, copier: Copier | None = None
) -> _Rows:
    copy, copies = (copier.__name__, Copies((copier,))) if copier else (AS_GIVEN, Copies())
    measured = measure_channels([work.path for work in works if work.path], extraction, copies)
    return [
        (_row(work, kind, copy, digest), channels[copy])
        for work, (digest, channels) in zip(works, measured, strict=True)
    ]


def _row(work: Work, kind: str, copy: str, digest: str) -> Row:
    """All of one painter's works are one group."""
    group = work.artist or f"{work.origin} {work.group}"
    named = work.title, work.year, work.catalogue
    return Row(kind, copy, group, work.artist, work.imitates, digest, *named, work.made_by)


def _non_pictures(extraction: Extraction) -> _Rows:
    measured = map_in_order(
        lambda number: measure_image(non_picture(number), extraction),
        range(_NON_PICTURES),
        "Non-pictures",
    )
    return [
        (Row(NON_PICTURES, AS_GIVEN, f"made {number}", "", "", ""), channels)
        for number, channels in enumerate(measured)
    ]


def _projection(values: Matrix, paintings: int, length: int, whitening: float) -> Projection:
    """Principal axes, centered halfway to the first rows: full-size paintings, as users bring."""
    spreads = values.std(axis=0)
    standard = ((values - values.mean(axis=0)) / spreads).astype(float)
    variances, axes = np.linalg.eigh(standard.T @ standard / len(standard))
    axes = (axes[:, -length:] / variances[-length:] ** (whitening / 2)).T / spreads
    # Rounded here as in the file, so that the codes match those made later.
    stored = (axes / np.abs(axes).max()).astype(np.float16).astype(np.float32)
    return Projection((values.mean(axis=0) + values[:paintings].mean(axis=0)) / 2, stored)
