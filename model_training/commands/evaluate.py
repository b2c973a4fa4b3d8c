"""`brushprint evaluate`: try models on labelled pictures, and publish nothing."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from brushprint.files import check_page_destination
from brushprint.models.kinds import AUTHENTICATION, PAINTERS, STYLE, kind_of
from brushprint.models.loading import DEFAULT_MODEL, load
from brushprint.models.model import Model
from brushprint.names import same_painter
from brushprint.output import add_format_option, terminal_text
from model_training.aliases import read_aliases
from model_training.commands.arguments import add_name_options, check_writable, settled_works
from model_training.evaluation.artist import ArtistQuestion
from model_training.evaluation.painters import PaintersQuestion
from model_training.evaluation.paired_test import MARGIN
from model_training.evaluation.question import Question
from model_training.evaluation.report import write_report
from model_training.evaluation.style import StyleQuestion
from model_training.evaluation.text import lines_of
from model_training.evaluation.trial import Trial
from model_training.works import add_data_arguments, read_works


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument(
        "--model",
        metavar="NAME|FILE",
        action="append",
        help=f"default: {DEFAULT_MODEL}; repeat it to compare other models with the first",
    )
    add_format_option(parser, ("table", "json"))
    parser.add_argument("--report", metavar="FILE", type=Path, help="also write an HTML report")
    add_name_options(parser)
    parser.epilog = "The exit status is 1 if any picture could not be judged."


def run(arguments: argparse.Namespace) -> int:
    models = [load(name) for name in arguments.model or [DEFAULT_MODEL]]
    asked = [(_question(peers, arguments), peers) for peers in _peers(models)]
    if arguments.report:
        pictures = [case.path for question, _ in asked for case in question.cases]
        check_page_destination(arguments.report, [*arguments.data, *pictures])
        check_writable(arguments.report, "--report")
    trials = [Trial.of(question, peers) for question, peers in asked]
    if arguments.report:  # First, as a reader of the results may hang up.
        write_report(arguments.report, trials)
    if arguments.format == "json":
        print(json.dumps(_as_json(models, trials)))
    else:
        print("\n\n".join("\n".join(map(terminal_text, lines_of(trial))) for trial in trials))
    marks = (mark for trial in trials for result in trial.results for mark in result.marks)
    return int(any(mark.error for mark in marks))


def _peers(models: Sequence[Model]) -> list[list[Model]]:
    """The models in sets that answer the same question."""

    def alike(one: Model, other: Model) -> bool:
        if not kind_of(one.info.method).includes(other):
            return False
        if not AUTHENTICATION.includes(one):
            return True
        return same_painter(*(AUTHENTICATION.require(it).artist for it in (one, other)))

    sets: list[list[Model]] = []
    for model in models:
        if peers := next((its for its in sets if alike(its[0], model)), None):
            peers.append(model)
        else:
            sets.append([model])
    return sets


def _question(peers: Sequence[Model], arguments: argparse.Namespace) -> Question[Any]:
    if STYLE.includes(peers[0]):
        works = read_works(arguments.data, "style", arguments.encoding)
        return StyleQuestion([STYLE.require(model) for model in peers], works)
    works = read_works(arguments.data, "artist", arguments.encoding)
    if PAINTERS.includes(peers[0]):
        aliases = read_aliases(arguments.aliases, arguments.encoding)
        return PaintersQuestion([PAINTERS.require(model) for model in peers], works, aliases)
    artist = AUTHENTICATION.require(peers[0]).artist
    return ArtistQuestion(artist, settled_works(works, artist, arguments))


def _as_json(models: Sequence[Model], trials: Sequence[Trial]) -> dict[str, Any]:
    entries = {id(it.model): trial.as_json(it) for trial in trials for it in trial.results}
    comparisons = [
        {
            "baseline": trial.results[0].model.info.id,
            "candidate": candidate.model.info.id,
            **asdict(comparison),
        }
        for trial in trials
        for candidate in trial.results[1:]
        for comparison in trial.compare(trial.results[0], candidate, MARGIN)
    ]
    in_order = [entries[id(model)] for model in models]
    return {"models": in_order, "margin": MARGIN, "comparisons": comparisons}
