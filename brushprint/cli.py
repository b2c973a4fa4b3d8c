"""The `brushprint` command. Only the chosen subcommand is imported, so `--help` is instant."""

import argparse
import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from brushprint.errors import BrushprintError, explain
from brushprint.version import __version__

COMMANDS = {
    "serve": ("service.command", "run the HTTP service and the web page"),
    "score": ("brushprint.commands.score", "measure pictures against an artist's known works"),
    "features": ("brushprint.commands.features", "list the 54 tight-frame statistics"),
    "inspect": ("brushprint.commands.inspect", "show a model's card"),
    "train": ("model_training.commands.train", "train a model of one artist"),
    "evaluate": ("model_training.commands.evaluate", "try models on labelled pictures"),
    "promote": ("model_training.commands.promote", "publish a model if it is no worse"),
    "rollback": ("model_training.commands.rollback", "put a model's previous version back"),
    "attribute": ("brushprint.commands.attribute", "rank the likeliest painters of pictures"),
    "style": ("brushprint.commands.style", "recognise the style of pictures"),
    "train-style": ("model_training.commands.train_style", "train a style model"),
    "train-painters": ("model_training.commands.train_painters", "train a model of many painters"),
    "index": ("brushprint.commands.index", "build or update a collection's search index"),
    "search": ("brushprint.commands.search", "search an index by words, style or example"),
    "catalog": ("brushprint.commands.catalog", "score a IIIF manifest or a collection export"),
    "audit": ("model_training.commands.audit", "rank a catalogue's attributions by doubt"),
}


class _StoreOnce(argparse.Action):
    """Takes the place of argparse's default action, which keeps the last of several values."""

    given = False

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        if self.given and values != getattr(namespace, self.dest):
            raise argparse.ArgumentError(
                self, "was given more than once. Give one value, and run again for another."
            )
        self.given = True
        setattr(namespace, self.dest, values)


class _Remarks(io.FileIO):
    """For stderr: a log on a full disk must not end the work that it tells of."""

    def write(self, content: Any, /) -> int:
        with suppress(OSError):
            return super().write(content)
        return len(content)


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
            command.register("action", None, _StoreOnce)
            command.register("action", "store", _StoreOnce)
            module = import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(words: list[str] | None = None) -> int:
    is_program, words = words is None, sys.argv[1:] if words is None else words
    if is_program:
        _start_quickly()
    if (stderr := sys.__stderr__) and stderr is sys.stderr and not stderr.isatty():
        log = io.BufferedWriter(_Remarks(stderr.fileno(), "w", closefd=False))
        sys.stderr = io.TextIOWrapper(log, stderr.encoding, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A letter outside the code page is spelled out. CSV rows bring their own line ends.
            stream.reconfigure(errors="backslashreplace", newline="")
    try:
        try:
            arguments = build_parser(words[0] if words else None).parse_args(words)
            return int(arguments.run(arguments))
        finally:
            _flush_results()
    except BrokenPipeError:
        return 1  # The reader, `head` perhaps, has what it wanted.
    except BrushprintError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(explain(error))
    except MemoryError:
        return _fail("Memory ran out. Free some, or set BRUSHPRINT_THREADS=1, and run again.")
    except KeyboardInterrupt:
        if is_program:
            os._exit(130)  # Or Python would wait for each thread's picture, and its server.
        return 130


def _start_quickly() -> None:
    # The imports make many objects and no garbage, so the collector need not walk them.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Each OpenBLAS that is loaded would otherwise keep its idle threads spinning.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")


def _flush_results() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        # Or Python would try again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _fail(message: str) -> int:
    print(f"brushprint: {message}", file=sys.stderr)
    return 1
