"""The HTML report that training writes beside a model of painters."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from markupsafe import Markup

from brushprint.files import write_atomically
from brushprint.models.loading import load_painters
from brushprint.models.model import Figures
from brushprint.pages import render
from brushprint.pages.plot import GRID, INK, Plot
from model_training.painters.training import Trained
from model_training.report import report_path, thumbnail
from model_training.works import Work

_MISTAKES_SHOWN = 18


def write_report(
    out: Path, works: Sequence[Work], trained: Trained, remarks: Sequence[str]
) -> None:
    """Report on the model just written to `out`. `works` are its gallery's first rows."""
    trials, named = trained.trials, trained.probabilities[:, :-1]
    labels, best, surest = list(trained.course.painters.values()), named.argmax(1), named.max(1)
    order = np.argsort(-surest, kind="stable")
    mistakes = [
        {
            "name": works[trials.rows[at]].name,
            "by": labels[trials.truth[at]],
            "taken_for": labels[best[at]],
            "probability": surest[at],
            "thumbnail": thumbnail(works[trials.rows[at]].path),
        }
        for at in order[((trials.truth >= 0) & (best != trials.truth))[order]][:_MISTAKES_SHOWN]
    ]
    page = render(
        "painters_report.html",
        package="model_training",
        card=load_painters(out.absolute()).describe(),
        chart=_reliability_chart(trained.validation["reliability"]),
        mistakes=mistakes,
        remarks=remarks,
    )
    write_atomically(report_path(out), page.encode(errors="backslashreplace"))


def _reliability_chart(bands: Sequence[Figures]) -> Markup:
    plot = Plot((0, 100), 100)
    plot.x_axis("probability of the first painter (%)")
    plot.y_axis("right (%)")
    plot.line([0, 100], [0, 100], GRID, dashed=True)
    means, rates = (100 * np.array([band[key] for band in bands]) for key in ("mean", "rate"))
    plot.line(means, rates, INK, 2)
    for mean, band in zip(means, bands, strict=True):
        plot.line([mean, mean], 100 * np.array(band["interval"]), INK)
    return plot.svg("How often the first painter is right, by probability")
