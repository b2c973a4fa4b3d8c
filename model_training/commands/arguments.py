"""The arguments that the training commands share."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from brushprint.errors import OutputError
from brushprint.files import check_model_destination, check_page_destination
from brushprint.output import terminal_text
from brushprint.parallel import add_scheduler_option
from model_training.aliases import add_aliases_option, read_aliases
from model_training.attributions import settle_attributions
from model_training.works import Work, add_data_arguments


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    add = parser.add_argument
    add("--out", metavar="FILE", type=Path, required=True, help="the report is written beside it")
    add("--seed", metavar="N", type=whole_number, default=0, help="one seed, one artifact")
    add(
        "--note",
        metavar="TEXT",
        action="append",
        default=[],
        help="a sentence for the model's card, such as the data's credit; may be repeated",
    )
    add_scheduler_option(parser)


def add_name_options(parser: argparse.ArgumentParser) -> None:
    for option, meaning in (("--alias", "the artist's too"), ("--rival", "someone else's")):
        parser.add_argument(
            option,
            metavar="NAME",
            action="append",
            default=[],
            help=f"a doubtful name in the data that is {meaning}; may be repeated",
        )
    add_aliases_option(parser)


def settled_works(works: Sequence[Work], artist: str, arguments: argparse.Namespace) -> list[Work]:
    """The works whose side is known. What was decided without asking is said on stderr."""
    listed = read_aliases(arguments.aliases, arguments.encoding)
    settled, remarks = settle_attributions(works, artist, arguments.alias, arguments.rival, listed)
    for remark in remarks:
        print(terminal_text(remark), file=sys.stderr)
    return settled


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def check_destination(out: Path, data: Sequence[Path], works: Sequence[Work]) -> None:
    """Fail now, and not after the training."""
    from model_training.report import report_path

    inputs = [*data, *(work.path for work in works if work.path)]
    check_model_destination(out, inputs)
    check_page_destination(report_path(out), inputs)
    check_writable(out, "--out")


def check_writable(out: Path, option: str) -> None:
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out.parent).close()
    except OSError as error:
        raise OutputError(
            f"{out} cannot be written: {error.strerror}. Give another {option}."
        ) from error
