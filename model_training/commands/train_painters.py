"""`brushprint train-painters`: labelled pictures in, a model of painters and its report out."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from brushprint.models.kinds import PAINTERS
from brushprint.models.loading import load_painters
from brushprint.models.painters.model import PaintersCard
from brushprint.output import terminal_text
from brushprint.parallel import on_cluster
from model_training.aliases import add_aliases_option, read_aliases
from model_training.commands.arguments import add_training_arguments, check_destination
from model_training.painters.enrolling import enrol
from model_training.painters.joining import course_for
from model_training.painters.report import write_report
from model_training.painters.training import train
from model_training.provenance import describe_data
from model_training.report import report_path
from model_training.works import read_works

_SHARES = {
    "first": "right painter first",
    "first_three": "in the first three",
    "sure": "named at 0.8 or more",
    "sure_right": "of those, right",
    "unknown_named": "unknown ones so named",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    parser.add_argument(
        "--add-to",
        metavar="NAME|FILE",
        help=f"keep this model's painters too; `{PAINTERS.default}` is the built-in one",
    )
    add_aliases_option(parser)


def run(arguments: argparse.Namespace) -> int:
    base = load_painters(arguments.add_to or PAINTERS.default)
    works = read_works(arguments.data, "artist", arguments.encoding)
    aliases = read_aliases(arguments.aliases, arguments.encoding)
    enrolment = enrol(works, base.card.painters if arguments.add_to else {}, aliases)
    check_destination(arguments.out, arguments.data, works)
    _remark(enrolment.remarks)
    with on_cluster(arguments.scheduler):
        course, remarks = course_for(enrolment, base, is_adding=bool(arguments.add_to))
    _remark(remarks)
    trained = train(course, arguments.seed)
    data = describe_data(enrolment.works, enrolment.kinds)
    data = replace(data, background=course.gallery[~course.supplied].kinds)
    notes = [
        *arguments.note,
        *(f"From the model {base.info.name!r}: {note}" for note in base.card.notes),
    ]
    card = trained.write(arguments.out, data, notes)
    write_report(arguments.out, enrolment.works, trained, enrolment.remarks + remarks)
    print(*map(terminal_text, _summary(card, arguments.out)), sep="\n")
    return 0


def _remark(remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(terminal_text(remark), file=sys.stderr)


def _summary(card: PaintersCard, out: Path) -> Iterator[str]:
    yield f"{'painters':23}{len(card.painters)}, with {card.data.works} pictures given"
    for name, meaning in _SHARES.items():
        if share := card.validation.get(name):
            low, high = share["interval"]
            counted = f"{share['count']} of {share['total']}"
            yield f"{meaning:23}{share['rate']:.1%} ({low:.1%} to {high:.1%}), {counted}"
    yield f"{'model':23}{out}"
    yield f"{'report':23}{report_path(out)}"
