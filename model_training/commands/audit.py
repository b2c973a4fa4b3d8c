"""`brushprint audit`: a catalogue in, its attributions out, the most doubtful first."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from brushprint.catalog.options import add_input_options, open_source
from brushprint.models.loading import load_painters
from brushprint.output import terminal_text
from brushprint.parallel import add_scheduler_option
from model_training.aliases import add_aliases_option, read_aliases
from model_training.audit.results import DOUBTED, Audit, Status
from model_training.audit.run import Options, run_audit

_SHOWN = 5
_NOT_JUDGED: dict[Status, str] = {
    "no_artist": "with no artist named",
    "not_own_hand": "not given as the artist's own",
    "too_few_works": "by an artist with too few works",
    "failed": "failed",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_input_options(parser)
    add("--out", type=Path, required=True, metavar="DIR", help="give it again to resume")
    add_aliases_option(parser)
    add(
        "--model",
        default="painters",
        metavar="NAME|FILE",
        help="whose works join the catalogue's (default: %(default)s)",
    )
    add("--remove-missing", action="store_true", help="drop pictures that cannot be checked now")
    add_scheduler_option(parser)


def run(arguments: argparse.Namespace) -> int:
    aliases = read_aliases(arguments.aliases, arguments.encoding)
    options = Options(arguments.out, aliases, arguments.remove_missing, arguments.scheduler)
    model = load_painters(arguments.model)
    with open_source(arguments) as source:
        audit = run_audit(source, model, options)
    _summarise(audit, options.out)
    return int(any(row.status == "failed" or row.not_checked for row in audit.rows))


def _summarise(audit: Audit, folder: Path) -> None:
    failures = [row for row in audit.rows if row.status == "failed"]
    kept = [row for row in audit.rows if row.not_checked]
    for remark in (
        *(f"{row.subject.id}: {row.error}" for row in failures[:_SHOWN]),
        *(f"{row.subject.id}: Kept, but not checked. {row.not_checked}" for row in kept[:_SHOWN]),
        *(
            f"{first!r} and {second!r} may be one person. If so, join them with --aliases."
            for first, second in audit.namesakes[:_SHOWN]
        ),
    ):
        print(terminal_text(remark), file=sys.stderr)
    counts = Counter(row.status for row in audit.rows)
    resumed = sum(row.resumed for row in audit.judged)
    print(
        f"{counts['judged']} of {len(audit.rows)} objects judged ({resumed} measured in an earlier "
        f"run); {audit.doubted} with a doubt of {DOUBTED} or more."
    )
    if audit.in_conflict:
        print(f"{len(audit.in_conflict)} seem to be given to another painter elsewhere.")
    if reasons := [f"{counts[it]} {words}" for it, words in _NOT_JUDGED.items() if counts[it]]:
        print(f"Not judged: {', '.join(reasons)}.")
    print(f"Open {folder / 'index.html'}")
