"""A pair of axes on which charts are drawn, as inline SVG."""

from math import ceil, floor, log10
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from brushprint.pages import render

INK, QUIET, GRID = "#1f2328", "#59616b", "#d9d5cc"
_WIDTH, _RIGHT, _TOP, _BOTTOM = 400, 16, 36, 42


class Plot:
    """Everything is placed in the data's own units."""

    def __init__(
        self, x_range: tuple[float, float], y_top: float, *, height: int = 320, left: int = 52
    ) -> None:
        self._x_range, self._y_top, self._height, self._left = x_range, y_top, height, left
        self._parts: dict[str, list[dict[str, Any]]] = {"boxes": [], "lines": [], "labels": []}

    def box(self, x: tuple[float, float], y: tuple[float, float], colour: str) -> None:
        (left, bottom), (right, top) = self._place(x, y)
        size = {"width": right - left, "height": bottom - top}
        self._parts["boxes"].append({"x": left, "y": top, **size, "colour": colour})

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str, width: float = 1, dashed: bool = False
    ) -> None:
        look = {"colour": colour, "width": width, "dashed": dashed}
        self._parts["lines"].append({"points": self._place(x, y), **look})

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        shift: tuple[float, float] = (0, 0),
        anchor: str = "middle",
        colour: str = QUIET,
        angle: int = 0,
    ) -> None:
        """Write at a point, moved by `shift` pixels to the right and down."""
        [(across, down)] = self._place([x], [y])
        look = {"anchor": anchor, "colour": colour, "angle": angle}
        self._parts["labels"].append(
            {"x": across + shift[0], "y": down + shift[1], "text": text, **look}
        )

    def mark(self, x: float, text: str, *, raised: bool = False, dashed: bool = True) -> None:
        """A named upright line."""
        self.line([x, x], [0, self._y_top], INK, 1 if dashed else 2.5, dashed)
        across = np.interp(x, self._x_range, (0, 1))
        anchor = "end" if across > 0.85 else "start" if across < 0.1 else "middle"
        self.text(x, self._y_top, text, shift=(0, -20 if raised else -6), anchor=anchor, colour=INK)

    def x_axis(self, title: str) -> None:
        self.line(self._x_range, [0, 0], QUIET)
        for tick in _ticks(*self._x_range):
            self.text(tick, 0, f"{tick:g}", shift=(0, 16))
        self.text(sum(self._x_range) / 2, 0, title, shift=(0, 35))

    def y_axis(self, title: str) -> None:
        left = self._x_range[0]
        for tick in _ticks(0, self._y_top):
            self.line(self._x_range, [tick, tick], GRID, 0.5)
            self.text(left, tick, f"{tick:g}", shift=(-6, 4), anchor="end")
        self.text(left, self._y_top / 2, title, shift=(-38, 0), angle=-90)

    def svg(self, title: str) -> Markup:
        size = {"width": _WIDTH, "height": self._height}
        return Markup(render("chart.svg", title=title, size=size, parts=self._parts))

    def _place(self, x: ArrayLike, y: ArrayLike) -> list[list[float]]:
        across = np.interp(np.asarray(x, float), self._x_range, (self._left, _WIDTH - _RIGHT))
        down = np.interp(np.asarray(y, float), (0, self._y_top), (self._height - _BOTTOM, _TOP))
        points: list[list[float]] = np.c_[across, down].tolist()
        return points


def _ticks(low: float, high: float) -> list[float]:
    """About five round numbers from `low` to `high`."""
    unit = 10.0 ** floor(log10((high - low) / 6))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= 6)
    return [step * number for number in range(ceil(low / step), floor(high / step + 1e-9) + 1)]
