"""What the index says of a picture, and what a search gives."""

import json
import os
from dataclasses import dataclass

import apsw

from brushprint.errors import DataError
from brushprint.search.captions import has_terms
from brushprint.search.header import Header
from brushprint.search.relevance import MatchKind
from brushprint.search.vectors import read_vectors

_LAST_ID = 2**63 - 1


class EntryError(DataError):
    """The index has no such entry, or its file cannot be had. The message holds no path."""


@dataclass(frozen=True)
class Record:
    """One picture in the index."""

    id: int
    path: str
    title: str
    artists: list[str]
    numbers: list[str]
    """Its accession number and its catalogue number, where a list gave them."""
    tags: list[str]
    """Its keywords, and then its artists."""
    style: str
    """A guess: the likeliest of the model's trained styles, or "" if none reaches 5%."""
    checked: bool
    """False if its file was out of reach when the index was last updated."""


@dataclass(frozen=True)
class Hit(Record):
    """One picture that a search found."""

    score: float
    match: MatchKind
    """The text is its `exact` name or is in its `caption`, the model judges that the `picture`
    fits, or it is `none` of these and only among the nearest."""
    duplicate: bool
    """Whether it shows the same work as the example."""


@dataclass(frozen=True)
class Page:
    """Some of a search's results, best first."""

    results: list[Hit]
    limit: int
    offset: int
    next_offset: int | None
    """The `offset` of the next page, or None if this is the last."""
    matches: int | None
    """How many results, on all pages, are real matches. None if there are more than 500."""


def require_entry(database: apsw.Connection, id: int) -> None:
    if not (
        0 <= id <= _LAST_ID and database.execute("SELECT 1 FROM entries WHERE id = ?", (id,)).get
    ):
        raise EntryError(
            f"The collection has no picture with the id {id}. It may have been removed from the "
            "index. Search for it by its title or number."
        )


def read_record(database: apsw.Connection, header: Header, id: int) -> Record:
    is_checked = "TRUE" if database.pragma("user_version") == 1 else "unchecked_since IS NULL"
    credits = "artists, numbers" if has_terms(database) else "'[]', '[]'"
    path, title, checked, *lists = database.execute(
        f"SELECT path, title, {is_checked}, {credits}, tags FROM entries WHERE id = ?", (id,)
    ).get
    artists, numbers, tags = map(json.loads, lists)
    styles = read_vectors(database, [id])[0, header.width :][: len(header.trained_styles)]
    style = header.trained_styles[styles.argmax()] if styles.max() >= 0.05 else ""
    return Record(id, os.fsdecode(path), title, artists, numbers, tags, style, bool(checked))
