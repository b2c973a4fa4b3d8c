"""The command-line options that say where a catalogue is and how to read it."""

import argparse
from collections.abc import Iterator
from contextlib import closing, contextmanager

from brushprint.catalog.readers.source import Source
from brushprint.fetch.fetcher import Fetcher
from brushprint.fetch.hosts import ANY_HOST, AllowedHosts
from brushprint.tables import add_encoding_option

_COLUMNS = {
    "id": "the id",
    "title": "the title",
    "image": "the path or URL",
    "artist": "the catalogue's own attribution",
}


def add_input_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="CATALOGUE",
        help="a CSV, Excel or LIDO export, a IIIF manifest or collection, or a Linked Art record",
    )
    for column, content in _COLUMNS.items():
        add(f"--{column}-column", metavar="C", help=f"the export's column that holds {content}")
    add_encoding_option(parser)
    add("--allow-host", action="append", metavar="HOST", help="fetch from these only; repeatable")


@contextmanager
def open_source(arguments: argparse.Namespace) -> Iterator[Source]:
    """The catalogue that the options name. Its fetcher works until the block ends."""
    hosts = AllowedHosts.parse(" ".join(arguments.allow_host)) if arguments.allow_host else ANY_HOST
    named = {it: heading for it in _COLUMNS if (heading := getattr(arguments, f"{it}_column"))}
    with closing(Fetcher(hosts)) as fetcher:
        yield Source(arguments.source, fetcher, named, arguments.encoding)
