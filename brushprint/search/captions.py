"""The full-text index of titles, artists, numbers, tags and file names, and matching against it."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath, PureWindowsPath

import apsw
import numpy as np

from brushprint.arrays import Indices, Vector
from brushprint.images.folders import PICTURE_SUFFIXES
from brushprint.search.spelling import BOUNDARY, spellings, whole_name, words_of

_MAX_WORDS = 16
_COMMON_WORDS = frozenset(
    {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
# Not at hyphens or stops, so that an accession number such as 1926.417 stays one phrase.
_BETWEEN_WORDS = re.compile(r"[\s;、。・，]+|,(?!\d)")  # noqa: RUF001
_CREATE = """
    CREATE VIRTUAL TABLE terms USING fts5 (
        words, names, artists, content = '', contentless_delete = 1, tokenize = 'porter ascii'
    )
"""
_made_in_memory: dict[tuple[object, ...], bytes] = {}
"""The terms of the older index that was searched last, by the state of its file."""


@dataclass(frozen=True)
class Caption:
    title: str
    tags: list[str]
    """They include the artists."""
    artists: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class CaptionMatches:
    ids: Indices
    """Ascending: the entries whose captions hold any of the words."""
    shares: Vector
    """The share of the words that each holds."""
    exact: Indices
    """Those whose number, file name or title is the whole text."""
    by_artist: list[Indices]
    """For each word, those that have it in an artist's name."""


def caption_matches(database: apsw.Connection, text: str) -> CaptionMatches:
    if not text:
        return CaptionMatches(np.empty(0, np.int64), np.empty(0), np.empty(0, np.int64), [])
    phrases = _phrases(text)
    with _terms_of(database) as terms:
        named = (_ids_with(terms, "names", whole_name(words_of(name))) for name in _names(text))
        exact = next((ids for ids in named if len(ids)), np.empty(0, np.int64))
        found = [exact, *(_ids_with(terms, "words", phrase) for phrase in phrases)]
        by_artist = [_ids_with(terms, "artists", phrase) for phrase in phrases]
    ids, counts = np.unique(np.concatenate(found), return_counts=True)
    shares = np.where(np.isin(ids, exact), 1, counts / (len(phrases) or 1))
    return CaptionMatches(ids, shares, exact, by_artist)


def describes_something(text: str) -> bool:
    """False for "SK-A-3257", "RF 1975" or "of the", in which the encoder would still see things."""
    parts = _BETWEEN_WORDS.split(text)
    words = [part for part in parts if not re.search(r"\d", part) or re.search(r"[^ -~]", part)]
    if len(words) < len(parts):
        words = [word for word in words if not re.fullmatch(r"[A-Z.-]{1,5}|[a-z]{1,2}\.?", word)]
    return bool(_phrases(" ".join(words)))


def has_terms(database: apsw.Connection) -> bool:
    """An index from before they were stored has neither them, nor artists and numbers."""
    return database.table_exists("main", "terms")


def create_terms(database: apsw.Connection, entries_of: apsw.Connection) -> None:
    """Make the table in `database`, and fill it from the entries of an older index."""
    database.execute(_CREATE)
    for id, path, title, tags in entries_of.execute("SELECT id, path, title, tags FROM entries"):
        set_terms(database, id, path, Caption(title, json.loads(tags)))


def set_terms(database: apsw.Connection, id: int, path: bytes, caption: Caption) -> None:
    file = PurePath(os.fsdecode(path))
    names = _spelled([caption.title, file.stem, *caption.numbers])
    database.execute(
        "REPLACE INTO terms (rowid, words, names, artists) VALUES (?, ?, ?, ?)",
        (
            id,
            _fields(names + _spelled(caption.tags)),
            " ".join(map(whole_name, [*names, words_of(file.name)])),
            _fields(_spelled(caption.artists)),
        ),
    )


def _spelled(texts: list[str]) -> list[list[str]]:
    return [words for text in dict.fromkeys(texts) for words in spellings(text) if words]


def _fields(fields: list[list[str]]) -> str:
    """Set apart, so that no phrase runs on from one into the next."""
    return f" {BOUNDARY} ".join(map(" ".join, fields))


def _phrases(text: str) -> list[str]:
    phrases = dict.fromkeys(" ".join(words_of(part)) for part in _BETWEEN_WORDS.split(text))
    return [phrase for phrase in phrases if phrase and phrase not in _COMMON_WORDS][:_MAX_WORDS]


def _names(text: str) -> list[str]:
    """What the text may name, best first. A picture's path names its file, in any format."""
    file = PureWindowsPath(text)  # It takes both kinds of slash.
    return [text, file.name, file.stem] if file.suffix.lower() in PICTURE_SUFFIXES else [text]


def _ids_with(terms: apsw.Connection, column: str, phrase: str) -> Indices:
    # `words_of` leaves no quotation mark, so nothing in the phrase is read as FTS5 syntax.
    listed = terms.execute("SELECT group_concat(rowid) FROM terms(?)", (f'{column}: "{phrase}"',))
    return np.fromstring(listed.get or "", np.int64, sep=",")


@contextmanager
def _terms_of(database: apsw.Connection) -> Iterator[apsw.Connection]:
    """An older index may lie on a read-only volume, so its terms are made in memory."""
    if has_terms(database):
        yield database
        return
    entries = database.execute("SELECT count(*), max(id) FROM entries").get
    state = (database.filename, Path(database.filename).stat().st_mtime_ns, *entries)
    with closing(apsw.Connection(":memory:")) as memory:
        if made := _made_in_memory.get(state):
            memory.deserialize("main", made)
        else:
            with memory:
                create_terms(memory, database)
            _made_in_memory.clear()
            _made_in_memory[state] = memory.serialize("main")
        yield memory
