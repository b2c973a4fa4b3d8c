"""`brushprint index`."""

import argparse
import sys
from pathlib import Path

from brushprint import parallel, tables
from brushprint.models.loading import DEFAULT_STYLE_MODEL
from brushprint.output import terminal_text
from brushprint.search.indexing import update_index


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="pictures, folders, or lists with the columns path, title, artist, number and tags",
    )
    parser.add_argument("--out", required=True, type=Path, help="the index to make or update")
    parser.add_argument(
        "--model", default=DEFAULT_STYLE_MODEL, metavar="NAME|FILE", help="the style model"
    )
    parser.add_argument(
        "--remove-missing",
        action="store_true",
        help="remove entries whose files are missing, even where a whole folder is gone or empty",
    )
    parser.add_argument(
        "--remove-unlisted",
        action="store_true",
        help="remove every entry that these paths do not give, whichever run added it",
    )
    tables.add_encoding_option(parser)
    parallel.add_scheduler_option(parser)


def run(arguments: argparse.Namespace) -> int:
    with parallel.on_cluster(arguments.scheduler):
        changes = update_index(
            arguments.out,
            arguments.paths,
            arguments.model,
            _report,
            arguments.encoding,
            remove_missing=arguments.remove_missing,
            remove_unlisted=arguments.remove_unlisted,
        )
    for note in changes.notes:
        print(terminal_text(f"note: {note}"), file=sys.stderr)
    rarer = {"recaptioned": changes.recaptioned, "not checked": changes.not_checked}
    print(
        f"{arguments.out}: {changes.added} indexed, {changes.unchanged} unchanged, "
        f"{changes.removed} removed, {changes.failed} failed",
        *(f"{count} {words}" for words, count in rarer.items() if count),
        sep=", ",
    )
    return int(bool(changes.problems))


def _report(path: Path, reason: str) -> None:
    print(terminal_text(f"error: {path}: {reason}"), file=sys.stderr)
