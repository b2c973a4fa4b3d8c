"""`brushprint promote`: publish a new model only if it is no worse than the live one."""

import argparse
import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from brushprint.errors import BrushprintError, ModelError
from brushprint.models.artifact import SUFFIX
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.loading import load_authentication
from brushprint.names import same_painter
from brushprint.tables import add_encoding_option
from model_training.commands.arguments import add_name_options, settled_works
from model_training.evaluation.artist import ArtistQuestion
from model_training.evaluation.paired_test import MARGIN
from model_training.evaluation.trial import Trial
from model_training.promotion.decision import Decision, decide
from model_training.promotion.registry import RegisteredModel
from model_training.works import read_works

REFUSED = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("candidate", metavar="CANDIDATE", type=Path, help="the new model's file")
    add("--models", metavar="DIR", type=Path, required=True, help="the folder that is served")
    add(
        "--holdout",
        metavar="DATA",
        type=Path,
        nargs="+",
        action="extend",
        required=True,
        help="labelled pictures, as for `train`",
    )
    add("--name", help="the name to serve it under (default: the file's, or the artist's model's)")
    add(
        "--margin",
        type=float,
        default=MARGIN,
        help="the loss of accuracy to rule out on each kind of work (default: %(default)s)",
    )
    add("--dry-run", action="store_true", help="decide, but publish nothing")
    add_name_options(parser)
    add_encoding_option(parser)
    parser.epilog = f"Prints JSON. Exit status: 0 passed, {REFUSED} refused, 1 error."


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.margin < 1:
        raise BrushprintError("--margin is a share of the pictures. Give 0.05 for five points.")
    candidate = load_authentication(arguments.candidate)
    registered = RegisteredModel(
        arguments.models, arguments.name or _name_for(candidate, arguments.models)
    )
    live = load_authentication(path) if (path := registered.live()) else None
    live_id = live.info.id if live else None
    if live and not same_painter(live.artist, candidate.artist):
        raise ModelError(
            f"The candidate is a model of {candidate.artist}, and the live one of {live.artist}. "
            "Publish it under another --name."
        )
    listed = read_works(arguments.holdout, "artist", arguments.encoding)
    question = ArtistQuestion(candidate.artist, settled_works(listed, candidate.artist, arguments))
    if candidate.info.id == live_id:
        trial = Trial(question, cases=[], left_out=[], results=[])
        decision = Decision(True, "The candidate is live already.")
    else:
        trial = Trial.of(question, [live, candidate] if live else [candidate])
        decision = decide(trial, arguments.margin)
        if decision.passed and not arguments.dry_run:
            registered.publish(arguments.candidate, candidate.info.id, live_id)
    models = {"name": registered.name, "candidate": candidate.info.id, "live": live_id}
    print(json.dumps(models | _as_json(decision, trial, arguments)))
    return 0 if decision.passed else REFUSED


def _as_json(decision: Decision, trial: Trial, arguments: argparse.Namespace) -> dict[str, Any]:
    said = asdict(decision)
    for comparison in said["comparisons"]:
        comparison["live_correct"] = comparison.pop("baseline_correct")
    return {
        "promoted": decision.passed and not arguments.dry_run,
        **said,
        "margin": arguments.margin,
        "models": [result.summary() for result in trial.results],
        "left_out": len(trial.left_out),
        "left_out_pictures": list(map(asdict, trial.left_out)),
    }


def _name_for(candidate: AuthenticationModel, folder: Path) -> str:
    """A file named `new.brushprint` must not go live untested beside the artist's model."""
    if RegisteredModel(folder, candidate.info.name).live():
        return candidate.info.name
    names = []
    for path in sorted(folder.glob(f"[!.]*{SUFFIX}")):
        with suppress(ModelError):  # A style model or a damaged file is no artist's.
            if same_painter(load_authentication(path).artist, candidate.artist):
                names.append(path.stem)
    if len(names) > 1:
        raise ModelError(
            f"{folder} has several models of {candidate.artist}: {', '.join(names)}. "
            "Give --name, to replace one of them or to add another."
        )
    return names[0] if names else candidate.info.name
