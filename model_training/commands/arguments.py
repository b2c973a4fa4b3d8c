"""The arguments that `train` and `train-style` share."""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

from brushprint.errors import DataError
from brushprint.parallel import add_scheduler_option
from model_training.works import add_data_arguments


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


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def check_destination(out: Path, data: Sequence[Path]) -> None:
    """Fail now, and not after the training."""
    if out.is_dir() or (out.exists() and any(map(out.samefile, data))):
        raise DataError(f"--out {out} is a folder, or the data itself. Name the model's file.")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out.parent).close()
    except OSError as error:
        raise DataError(
            f"{out} cannot be written: {error.strerror}. Give another --out."
        ) from error
