"""`brushprint attribute`."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from operator import itemgetter
from pathlib import Path

from brushprint import output
from brushprint.models.kinds import PAINTERS
from brushprint.models.loading import load_painters
from brushprint.models.painters.model import PaintersModel
from brushprint.output import Columns, Result

_SHOWN = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    output.add_picture_arguments(parser)
    parser.add_argument(
        "--model", default=PAINTERS.default, metavar="NAME|FILE", help="a model of many painters"
    )


def run(arguments: argparse.Namespace) -> int:
    work = partial(_painters, load_painters(arguments.model))
    return output.print_results(arguments.paths, work, arguments.format, _columns(), _lines)


def _painters(model: PaintersModel, path: Path) -> Result:
    return asdict(model.score(path))


def _lines(result: Result) -> Iterator[str]:
    """`unknown` takes its place among the names, so that the first line is the answer."""
    if result["no_painter"]:
        yield f"  No painter. {result['no_painter']}"
        return
    rows = [(painter["probability"], painter["label"]) for painter in result["painters"][:_SHOWN]]
    rows.append((result["unknown"], "a painter whom the model does not know"))
    for probability, label in sorted(rows, key=itemgetter(0), reverse=True):
        yield f"{probability:8.1%}  {label}"


def _columns() -> Columns:
    columns: dict[str, Callable[[Result], object]] = {}
    for rank in range(_SHOWN):
        suffix = f"_{rank + 1}" if rank else ""
        columns[f"painter{suffix}"] = partial(_cell, rank, "name")
        columns[f"label{suffix}"] = partial(_cell, rank, "label")
        columns[f"probability{suffix}"] = partial(_cell, rank, "probability")
    return columns | {name: itemgetter(name) for name in ("unknown", "no_painter")}


def _cell(rank: int, field: str, result: Result) -> object:
    is_named = rank < len(result["painters"]) and not result["no_painter"]
    return result["painters"][rank][field] if is_named else None
