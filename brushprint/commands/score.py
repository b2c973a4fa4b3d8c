"""`brushprint score`."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from brushprint.errors import DataError
from brushprint.features.view import Area, View, view_of
from brushprint.files import check_page_destination, write_atomically
from brushprint.images import Region
from brushprint.images.corners import Corners
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.reference import parse_prior
from brushprint.models.authentication.results import Score
from brushprint.models.loading import DEFAULT_MODEL, load_authentication, load_painters
from brushprint.output import (
    Block,
    Columns,
    Result,
    add_picture_arguments,
    as_result,
    attempt_each,
    print_all,
)
from brushprint.parallel import add_scheduler_option, on_cluster

if TYPE_CHECKING:
    from brushprint.models.painters.model import PaintersModel
    from brushprint.models.painters.results import Painters

_COLUMNS: Columns = {
    "verdict": lambda result: result["verdict"],
    "borderline": lambda result: "yes" if result["borderline"] else "no",
    "distance": lambda result: result["distance"],
    "threshold": lambda result: result["threshold"],
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_picture_arguments(parser)
    add = parser.add_argument
    add("--model", default=DEFAULT_MODEL, metavar="NAME|FILE", help="default: %(default)s")
    add_area = parser.add_mutually_exclusive_group().add_argument
    add_area("--region", type=Region.parse, metavar="X,Y,W,H", help="score this part, in pixels")
    add_area(
        "--corners",
        type=Corners.parse,
        metavar="X1,Y1,...,X4,Y4",
        help="straighten and score this part; clockwise from its top left, in pixels",
    )
    add(
        "--report",
        type=Path,
        metavar="FILE.html|DIR",
        help="write a printable page: one picture's to this file, or each one's into this folder",
    )
    add(
        "--prior",
        type=parse_prior,
        metavar="P",
        help="for the report: how likely you held the work to be the artist's, before this score",
    )
    add("--together", action="store_true", help="one answer from photographs of one object")
    add_scheduler_option(parser)


def run(arguments: argparse.Namespace) -> int:
    paths, report = arguments.paths, arguments.report and arguments.report.absolute()
    if report:
        _check_report(report, paths)
    elif arguments.prior is not None:
        raise DataError("--prior is used in the report alone. Add --report, or leave it out.")
    model = load_authentication(arguments.model)
    work = partial(_score, model, arguments.region or arguments.corners, report, arguments.prior)
    with on_cluster(arguments.scheduler):
        scores = attempt_each(paths, work)
        results = _as_one(model, scores) if arguments.together else _one_by_one(scores)
        return print_all(results, arguments.format, _columns(arguments.format), notes=_cautions())


def _one_by_one(attempts: Iterable[tuple[Path, Score | str]]) -> Iterator[Result]:
    for path, score in attempts:
        yield as_result(path, score if isinstance(score, str) else asdict(score))


def _as_one(
    model: AuthenticationModel, attempts: Iterable[tuple[Path, Score | str]]
) -> Iterator[Result]:
    """An error for each photograph that is refused, and then one answer from the rest."""
    names, scores = [], []
    for path, score in attempts:
        if isinstance(score, str):
            yield as_result(path, score)
        else:
            names.append(str(path))
            scores.append(score)
    if scores:
        yield {"path": " + ".join(names), "paths": names, **asdict(model.combine(scores))}


def _columns(format: str) -> Columns:
    if format != "csv":
        return {**_COLUMNS, "balanced_accuracy": _balanced_accuracy}
    return {
        **_COLUMNS,
        "model_balanced_accuracy": _balanced_accuracy,
        "largest_contribution": _largest_contribution,
        "artist": lambda result: result["artist"],
        "model": lambda result: result["model"]["id"],
        "cautions": lambda result: " ".join(caution["text"] for caution in result["cautions"]),
    }


def _balanced_accuracy(result: Result) -> object:
    return result["model"]["validated"]["balanced_accuracy"]


def _cautions() -> Block:
    """Each caution in words, unless they would only repeat those last given for its code."""
    said: dict[str, str] = {}

    def lines(result: Result) -> Iterator[str]:
        for caution in result["cautions"]:
            code, text = caution["code"], caution["text"]
            yield f"{code}: {'as above' if said.get(code) == text else text}"
            said[code] = text

    return lines


def _check_report(report: Path, paths: Sequence[Path]) -> None:
    if not _is_page(report):
        if report.exists() and not report.is_dir():
            raise DataError(f"--report {report} is a file. Name a folder, or an .html page.")
    elif len(paths) > 1 or paths[0].is_dir():
        raise DataError(f"{report.name} can hold one picture's report. For several, name a folder.")
    else:
        check_page_destination(report, paths)


@cache
def _painters_model() -> PaintersModel:
    return load_painters()


def _painters(view: View) -> Painters:
    return _painters_model().score(view)


def _score(
    model: AuthenticationModel,
    area: Area | None,
    report: Path | None,
    prior: float | None,
    path: Path,
) -> Score:
    view = view_of(path, area)
    score = model.score(view)
    if report is not None:
        from brushprint.pages.object_report import render_report

        # The digest keeps apart the reports of namesakes in different folders.
        name = f"{path.stem[:60]}-{score.image.sha256[:8]}.html"
        destination = report if _is_page(report) else report / name
        check_page_destination(destination, [path])
        # A model that needs no encoder must not begin a download for its report.
        painters = _painters if model.encoder else None
        page = render_report(model, view, score, path.name, prior, painters)
        write_atomically(destination, page.encode(errors="backslashreplace"))
    return score


def _largest_contribution(result: Result) -> str:
    """At distance 0 no feature contributes."""
    largest = max(result["contributions"], key=lambda contribution: contribution["share"])
    return largest["description"] if result["distance"] else ""


def _is_page(report: Path) -> bool:
    return report.suffix.lower() in (".html", ".htm")
