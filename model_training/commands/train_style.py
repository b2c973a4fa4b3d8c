"""`brushprint train-style`: labelled pictures in, a style model and its report out."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from brushprint.models.style.model import StyleCard
from brushprint.output import terminal_text
from model_training.commands.arguments import add_training_arguments, check_destination
from model_training.report import report_path
from model_training.style.solvers import SOLVERS
from model_training.style.training import StyleOptions, train_style
from model_training.works import read_works


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    add = parser.add_argument
    add(
        "--also",
        metavar="DATA",
        type=Path,
        action="append",
        default=[],
        help="more pictures to learn from, whose labels are too rough to test on",
    )
    add("--solver", choices=SOLVERS, help="default: whichever validates best, for each channel")


def run(arguments: argparse.Namespace) -> int:
    # Read together, since pictures with no group are numbered as they are read.
    sources = [*arguments.data, *arguments.also]
    works = read_works(sources, "style", arguments.encoding)
    tested = len(read_works(arguments.data, "style", arguments.encoding))
    check_destination(arguments.out, sources, works)
    options = StyleOptions(
        arguments.out, arguments.solver, arguments.seed, arguments.note, arguments.scheduler
    )
    card = train_style(works[:tested], works[tested:], options)
    for line in _summary(card, options.out):
        print(terminal_text(line))
    return 0


def _summary(card: StyleCard, out: Path) -> Iterator[str]:
    figures = card.validation
    yield f"styles     {len(card.styles)}, from {card.data.works} pictures"
    yield f"blend      {', '.join(card.blend.weights)}"
    measured = {
        f"split {figures['split']}; random {figures['random']:.3f}": figures,
        "the well-stocked styles": figures.get("well_stocked"),
        "groups shared": figures.get("groups_shared"),
    }
    for name, found in measured.items():
        if found:
            low, high = found["interval"]
            yield f"mean AP    {found['mean_ap']:.3f} ({low:.3f} to {high:.3f}): {name}"
    yield f"model      {out}"
    yield f"report     {report_path(out)}"
