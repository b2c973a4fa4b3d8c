"""`brushprint inspect`."""

import argparse
import json
from collections.abc import Iterator, Mapping

from brushprint.models.loading import load
from brushprint.output import add_format_option, terminal_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="NAME|FILE", help="a built-in model, or an artifact")
    add_format_option(parser, ("table", "json"))


def run(arguments: argparse.Namespace) -> int:
    card = load(arguments.model).describe()
    if arguments.format == "json":
        print(json.dumps(card, indent=2))
    else:
        # The limits qualify every figure, so they must not come after pages of them.
        first = {name: card[name] for name in ("name", "id", "method", "limits")}
        print(*map(terminal_text, _outline(first | card)), sep="\n")
    return 0


def _outline(section: Mapping[str, object], indent: str = "") -> Iterator[str]:
    width = max(map(len, section), default=0)
    for name, value in section.items():
        if isinstance(value, Mapping):
            yield f"{indent}{name}"
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list) and any(" " in str(item) for item in value):
            yield f"{indent}{name}"
            yield from (f"{indent}  - {_text(item)}" for item in value)
        else:
            yield f"{indent}{name:{width}}  {_text(value)}"


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_text(item)}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return f"{value:.5g}" if isinstance(value, float) else str(value)
