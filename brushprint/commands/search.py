"""`brushprint search`."""

import argparse
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from brushprint.errors import DataError
from brushprint.output import add_format_option, terminal_text
from brushprint.search.collection import Collection
from brushprint.search.records import Hit

_HEADINGS = ("id", "score", "match", "number", "artist", "title", "guessed style", "path")
_WIDEST = 50
"""A longer cell is printed whole, but does not widen its column."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("index", type=Path, metavar="INDEX", help="made by `brushprint index`")
    parser.add_argument(
        "--text", metavar="WORDS", help="a number, file name, title or artist, or what is shown"
    )
    parser.add_argument("--like", type=Path, metavar="IMAGE", help="an example picture")
    parser.add_argument("--like-id", type=int, metavar="ID", help="a result as the example")
    parser.add_argument("--style", metavar="NAME", help="a painting or photographic style")
    parser.add_argument("--limit", type=int, default=20, metavar="N", help="how many to list")
    parser.add_argument("--offset", type=int, default=0, metavar="N", help="how many to skip")
    parser.add_argument(
        "--duplicates", action="store_true", help="list all pairs that show the same work"
    )
    add_format_option(parser, ("table", "jsonl"))


def run(arguments: argparse.Namespace) -> int:
    collection = Collection(arguments.index)
    query = (arguments.text, arguments.style, arguments.like)
    found: Iterable[tuple[Hit, str]]
    matches = None
    if arguments.duplicates:
        if any(query) or arguments.like_id is not None:
            raise DataError("--duplicates takes no query. --like alone marks one picture's copies.")
        found = ((copy, first.path) for first, copy in collection.duplicates())
    else:
        page = collection.search(
            *query, arguments.limit, arguments.offset, like_id=arguments.like_id
        )
        example = str(arguments.like or f"id {arguments.like_id}")
        found = [(hit, example if hit.duplicate else "") for hit in page.results]
        matches = page.matches
    if arguments.format == "table":
        _print_table(list(found), matches)
    else:
        for hit, original in found:
            print(json.dumps(asdict(hit) | ({"duplicate_of": original} if original else {})))
    return 0


def _print_table(found: list[tuple[Hit, str]], matches: int | None) -> None:
    rows = [_HEADINGS, *(_cells(hit, original) for hit, original in found)]
    columns = [column for column in zip(*rows, strict=True) if any(column[1:]) or not found]
    widths = [min(max(map(len, column)), _WIDEST) for column in columns]
    lines = [
        "  ".join(map(str.ljust, row, widths, strict=True)).rstrip()
        for row in zip(*columns, strict=True)
    ]
    if others := sum(hit.match == "none" for hit, _ in found):
        end = "No match was found" if matches == 0 else "The matches end here"
        lines.insert(-others, f"-- {end}. The pictures below are only the nearest. --")
    for line in lines:
        print(terminal_text(line))


def _cells(hit: Hit, original: str) -> tuple[str, ...]:
    note = f"  (the same work as {original})" if original else ""
    note += "" if hit.checked else "  (not checked)"
    found = (str(hit.id), f"{hit.score:.3f}", hit.match)
    named = ("; ".join(hit.numbers), "; ".join(hit.artists), hit.title)
    return (*found, *named, hit.style, hit.path + note)
