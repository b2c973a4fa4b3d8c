"""`brushprint train`: labelled works in, an artist's model and its report out."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence

from brushprint.errors import DataError
from brushprint.models.authentication.card import AuthenticationCard
from brushprint.output import terminal_text
from brushprint.pages import words
from brushprint.parallel import on_cluster
from model_training.caveats import warnings_of
from model_training.commands.arguments import (
    add_name_options,
    add_training_arguments,
    check_destination,
    settled_works,
    whole_number,
)
from model_training.kinds import kinds_of
from model_training.options import DEFAULT_BOOTSTRAPS, TrainingOptions
from model_training.spelling import with_one_spelling
from model_training.works import Work, read_works


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    add = parser.add_argument
    add("--artist", metavar="NAME", required=True, help="whose works the model describes")
    add_name_options(parser)
    add("--method", choices=["fusion", "paper"], default="fusion", help="default: fusion")
    add(
        "--bootstrap",
        metavar="N",
        type=whole_number,
        default=DEFAULT_BOOTSTRAPS,
        help="paper: resampled data sets; 0 skips them (default: %(default)s)",
    )
    add("--force", action="store_true", help="write the model even if it does not beat chance")
    add(
        "--validation",
        choices=["loo", "kfold"],
        help="leave-one-out or grouped k-fold (default: by the number of works)",
    )
    add("--features", metavar="A,B,...", type=_names, help="pin the features by name")
    add(
        "--working-size",
        metavar="PX",
        type=whole_number,
        help="paper: reduce pictures to this short side (default: native resolution)",
    )
    add(
        "--thumbnails",
        action="store_true",
        help="fusion: keep a small copy of each picture, which anyone who uses the model will see",
    )


def run(arguments: argparse.Namespace) -> int:
    from model_training.report import report_path

    if arguments.thumbnails and arguments.method == "paper":
        raise DataError(
            "A model of the paper's method names no known works, so it could not show their "
            "pictures. Leave out --thumbnails, or use --method fusion."
        )
    listed = read_works(arguments.data, "artist", arguments.encoding)
    settled = settled_works(listed, arguments.artist, arguments)
    artist, works = with_one_spelling(settled, arguments.artist)
    options = TrainingOptions(
        artist=artist,
        out=arguments.out,
        bootstrap=arguments.bootstrap,
        seed=arguments.seed,
        force=arguments.force,
        validation=arguments.validation,
        features=arguments.features,
        working_size=arguments.working_size,
        thumbnails=arguments.thumbnails,
        notes=tuple(arguments.note),
    )
    check_destination(options.out, arguments.data, listed)
    _announce(works, options.artist)
    with on_cluster(arguments.scheduler):
        card = _train(arguments.method, works, options)
    for line in (
        *_summary(card),
        f"model      {options.out}",
        f"report     {report_path(options.out)}",
    ):
        print(terminal_text(line))
    return 0


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def _announce(works: Sequence[Work], artist: str) -> None:
    kinds = Counter(kinds_of(works, artist))
    print(", ".join(f"{words(kind)}: {count}" for kind, count in kinds.items()), file=sys.stderr)


def _train(method: str, works: Sequence[Work], options: TrainingOptions) -> AuthenticationCard:
    if method == "paper":
        from model_training.paper.training import train_paper

        return train_paper(works, options)
    if any(work.path is None for work in works):
        raise DataError(
            "The fusion method needs pictures. For a feature table, add --method paper."
        )
    from model_training.fusion.training import train_fusion

    return train_fusion(works, options)


def _summary(card: AuthenticationCard) -> list[str]:
    validated = card.validated
    low, high = card.threshold_interval
    return [
        f"artist     {card.artist}",
        f"features   {', '.join(card.features)}",
        f"threshold  {card.threshold:.5f} (borderline from {low:.3f} to {high:.3f})",
        f"accuracy   {validated.accuracy:.1%} of {validated.works} works "
        f"({words(validated.validation)}); balanced {validated.balanced_accuracy:.1%}; "
        f"majority baseline {validated.majority_baseline:.1%}",
        *(f"caution    {warning}" for warning in warnings_of(card)),
    ]
