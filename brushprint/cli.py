"""The `brushprint` command. Only the chosen subcommand is imported, so `--help` is instant."""

import argparse
import os
import sys
from importlib import import_module

from brushprint import __version__
from brushprint.errors import BrushprintError

COMMANDS = {
    "serve": ("service.command", "run the HTTP service and the web page"),
    "score": ("brushprint.commands.score", "measure pictures against an artist's known works"),
    "features": ("brushprint.commands.features", "list the 54 tight-frame statistics"),
    "inspect": ("brushprint.commands.inspect", "show a model's card"),
    "train": ("model_training.commands.train", "train a model of one artist"),
    "promote": ("model_training.commands.promote", "publish a model if it is no worse"),
    "rollback": ("model_training.commands.rollback", "put a model's previous version back"),
    "style": ("brushprint.commands.style", "recognise the style of pictures"),
    "train-style": ("model_training.commands.train_style", "train a style model"),
    "index": ("brushprint.commands.index", "build or update a collection's search index"),
    "search": ("brushprint.commands.search", "search an index by words, style or example"),
    "catalog": ("brushprint.commands.catalog", "score a IIIF manifest or a collection export"),
}


def build_parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="brushprint",
        description="How far a painting lies from an artist's known works, and why.",
    )
    parser.add_argument("--version", action="version", version=f"brushprint {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    try:
        arguments = build_parser(words[0] if words else None).parse_args(words)
        return int(arguments.run(arguments))
    except BrokenPipeError:
        # The reader, `head` perhaps, has what it wanted; keep the final flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (BrushprintError, OSError) as error:
        print(f"brushprint: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
