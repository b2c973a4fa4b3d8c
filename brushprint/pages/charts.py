"""The charts of the reports and the web page."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from textwrap import wrap

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from brushprint.arrays import Vector
from brushprint.models.authentication.work_kinds import OWN_WORKS
from brushprint.pages import words
from brushprint.pages.colours import colours_of
from brushprint.pages.plot import GRID, INK, Plot

_BORDERLINE_COLOUR = "#f3e6bd"
_COUNT_COLOUR = "#a9b1ba"
_BARS = 40
_LABEL_WIDTH, _LABEL_LETTERS, _LINE_HEIGHT = 112, 15, 14


def roc_chart(curves: Mapping[str, tuple[Vector, Vector]]) -> Markup:
    """For each label, the artist's distances against its rivals', at every threshold."""
    plot = Plot((0, 100), 100)
    plot.x_axis("rivals accepted (%)")
    plot.y_axis("own works accepted (%)")
    plot.line([0, 100], [0, 100], GRID, dashed=True)
    colours = colours_of(curves)
    for row, (label, pair) in enumerate(curves.items()):
        thresholds = np.unique(np.concatenate([[-np.inf], *pair]))
        own, rivals = (np.sort(each).searchsorted(thresholds, "right") / len(each) for each in pair)
        # Points that would fall on the same pixel add only bytes.
        points = np.unique(np.rint(400 * np.c_[rivals, own]) / 4, axis=0)
        plot.line(points[:, 0], points[:, 1], colours[label], 2)
        legend = f"{words(label)}: AUC {np.trapezoid(own, rivals):.3f}"
        above = 10 + 17 * (len(curves) - 1 - row)
        plot.text(100, 0, legend, shift=(-6, -above), anchor="end", colour=colours[label])
    return plot.svg("ROC curves")


def histogram_chart(
    values: ArrayLike, axis_label: str, marks: Sequence[tuple[str, float]] = ()
) -> Markup:
    """A histogram, with a named line at each of `marks`."""
    values = np.asarray(values, float)
    distinct = np.unique(np.round(values, 9))
    # Accuracies come in steps; bins that hold unequal numbers of steps would show false peaks.
    step = np.diff(distinct).min() if len(distinct) > 1 else 1.0
    width = step * max(1, np.ceil(np.ptp(distinct) / 18 / step))
    bins = int((np.ptp(distinct) + step / 2) // width) + 1
    counts, edges = np.histogram(values, distinct[0] - step / 2 + width * np.arange(bins + 1))
    plot = Plot((edges[0] - width, edges[-1] + width), max(5, 1.1 * counts.max()), height=260)
    plot.y_axis("count")
    plot.x_axis(axis_label)
    for (left, right), count in zip(pairwise(edges), counts, strict=True):
        plot.box((left + width / 25, right - width / 25), (0, int(count)), _COUNT_COLOUR)
    for number, (name, value) in enumerate(marks):
        plot.mark(value, name, raised=bool(number % 2))
    return plot.svg(f"Histogram of {axis_label}")


def distances_chart(
    distances: Mapping[str, Vector],
    threshold: float,
    interval: tuple[float, float],
    marked: float | None = None,
) -> Markup:
    """A histogram for each kind of work, with the threshold, and one work's `marked` distance."""
    kinds = sorted(
        distances, key=lambda kind: (kind != OWN_WORKS, np.quantile(distances[kind], 0.1))
    )
    # A few far-flung works must not squeeze the rest.
    bulk = max(float(np.quantile(known, 0.9)) for known in distances.values())
    end = 1.08 * max(bulk, threshold, interval[1], min(marked or 0, 2 * bulk)) or 1.0
    edges, colours = _edges(threshold, end), colours_of(kinds)
    height = max(200, 78 + 46 * len(kinds))
    plot = Plot((0, edges[-1]), len(kinds), height=height, left=_LABEL_WIDTH)
    plot.box(interval, (0, len(kinds)), _BORDERLINE_COLOUR)
    for floor, kind in enumerate(reversed(kinds)):
        _draw_kind(plot, floor, kind, distances[kind], edges, colours[kind])
    plot.x_axis("distance (the last bar holds all beyond it)")
    plot.mark(threshold, f"threshold {threshold:.2f}")
    if marked is not None:
        plot.mark(marked, f"this work {marked:.2f}", raised=True, dashed=False)
    this_work = "" if marked is None else f". This work: {marked:.2f}"
    return plot.svg(f"Distances by kind of work{this_work}")


def _edges(threshold: float, end: float) -> Vector:
    """One falls on the threshold, so that no bar mixes accepted works with rejected ones."""
    if not (below := round(_BARS * threshold / end)):
        return np.unique(np.append(np.linspace(0, end, _BARS + 1), threshold))
    return threshold * (np.arange(np.ceil(below * end / threshold) + 1) / below)


def _draw_kind(
    plot: Plot, floor: int, kind: str, distances: Vector, edges: Vector, colour: str
) -> None:
    """One row: its name and count, and a histogram scaled to its own tallest bar."""
    end = edges[-1]
    counts, _ = np.histogram(distances.clip(max=end), edges)
    for (left, right), count in zip(pairwise(edges), counts, strict=True):
        if count:
            height = max(0.04, 0.85 * count / counts.max())  # A single work still shows.
            plot.box((left, right - (right - left) / 8), (floor, floor + height), colour)
    plot.line([0, end], [floor, floor], GRID)
    plot.text(0, floor, f"{len(distances):,}", shift=(-_LABEL_WIDTH, -3), anchor="start")
    name = wrap(words(kind).capitalize(), _LABEL_LETTERS, max_lines=2, placeholder="…")
    for above, line in enumerate(reversed(name), 1):
        shift = (-_LABEL_WIDTH, -3 - _LINE_HEIGHT * above)
        plot.text(0, floor, line, shift=shift, anchor="start", colour=INK)
