"""`brushprint catalog`: a museum's catalogue in, its own formats out."""

import argparse
import sys
from pathlib import Path

from brushprint.catalog.assessment import Assessment
from brushprint.catalog.options import add_input_options, open_source
from brushprint.catalog.outcome import Outcome
from brushprint.catalog.run import Output, run_catalogue
from brushprint.catalog.scorer import Scorer
from brushprint.catalog.writers import WRITERS
from brushprint.errors import DataError
from brushprint.fetch.credentials import without_credentials
from brushprint.fetch.links import is_web_address
from brushprint.models.loading import DEFAULT_MODEL, load_authentication, load_style
from brushprint.output import terminal_text
from brushprint.tables import is_list

_FAILURES_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_input_options(parser)
    add("--out", type=Path, required=True, metavar="DIR", help="give it again to resume")
    add("--model", default=DEFAULT_MODEL, metavar="NAME|FILE", help="default: %(default)s")
    add("--base-uri", metavar="URI", help="where DIR will be published")
    add("--no-styles", action="store_true", help="leave out the styles")
    add("--remove-missing", action="store_true", help="drop results that cannot be checked now")


def run(arguments: argparse.Namespace) -> int:
    output = Output(arguments.out, WRITERS, _base_uri(arguments.base_uri))
    model = load_authentication(arguments.model)
    style_model = None if arguments.no_styles else load_style()
    with open_source(arguments) as source:
        scorer = Scorer(model, style_model)
        outcomes = run_catalogue(source, scorer, output, arguments.remove_missing)
    _summarise(outcomes, output.path)
    if is_list(Path(arguments.source)) and all(outcome.error for outcome in outcomes):
        print("If the pictures are in another column, give it as --image-column.", file=sys.stderr)
    return int(any(outcome.error or outcome.not_checked for outcome in outcomes))


def _base_uri(text: str | None) -> str | None:
    if text is None:
        return None
    if not is_web_address(text) or set(text) & set("?#") or without_credentials(text) != text:
        raise DataError(
            "--base-uri is no public folder on the web. Give one with no login or query, "
            "such as https://data.example.org/assessed/."
        )
    return text


def _summarise(outcomes: list[Outcome[Assessment]], folder: Path) -> None:
    failures = [outcome for outcome in outcomes if outcome.error]
    kept = [outcome for outcome in outcomes if outcome.not_checked]
    for outcome in [*failures[:_FAILURES_SHOWN], *kept[:_FAILURES_SHOWN]]:
        reason = outcome.error or f"Kept, but not checked. {outcome.not_checked}"
        print(terminal_text(f"{outcome.subject.id}: {reason}"), file=sys.stderr)
    resumed = sum(outcome.resumed for outcome in outcomes)
    not_checked = f", {len(kept)} not checked" if kept else ""
    print(
        f"{len(outcomes) - len(failures)} of {len(outcomes)} objects assessed ({resumed} in an "
        f"earlier run), {len(failures)} failed{not_checked}. Open {folder / 'index.html'}"
    )
