"""The index's tables. A new index is made in format 1 and upgraded, so the two cannot differ."""

import apsw

from brushprint.search.captions import create_terms, has_terms
from brushprint.search.entries import as_path, file_title, fingerprint_of
from brushprint.search.header import Header, read_header, write_header

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"BrPr")
UNKNOWN_SOURCE = 0
"""Holds the captions of a format-1 index, which did not keep where they came from."""

_FORMAT_1 = f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE header (json TEXT NOT NULL, quantised_entries INTEGER NOT NULL);
    INSERT INTO header VALUES ('', 0);
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB NOT NULL UNIQUE, stamp TEXT NOT NULL,
        title TEXT NOT NULL, tags TEXT NOT NULL
    );
    CREATE TABLE thumbnails (id INTEGER PRIMARY KEY, jpeg BLOB NOT NULL);
    CREATE TABLE likely_styles (
        id INTEGER, style INTEGER, score REAL, PRIMARY KEY (id, style)
    ) WITHOUT ROWID;
    CREATE INDEX by_style ON likely_styles (style, score);
    CREATE VIRTUAL TABLE captions USING fts5 (
        words, content = '', contentless_delete = 1,
        tokenize = 'porter unicode61 remove_diacritics 2'
    );
    CREATE VIRTUAL TABLE vectors USING vec1 (vector);
"""
_TO_FORMAT_2 = f"""
    PRAGMA user_version = 2;
    ALTER TABLE entries ADD COLUMN inode TEXT NOT NULL DEFAULT '';
    ALTER TABLE entries ADD COLUMN reading_revision INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE entries ADD COLUMN fingerprint BLOB;
    ALTER TABLE entries ADD COLUMN unchecked_since INTEGER;
    UPDATE entries SET fingerprint = fingerprint_of(jpeg)
        FROM thumbnails WHERE thumbnails.id = entries.id;
    CREATE INDEX by_file ON entries (fingerprint, stamp, inode);
    CREATE TABLE sources (
        id INTEGER PRIMARY KEY, path BLOB UNIQUE, written BLOB, is_list INTEGER NOT NULL,
        folder BLOB, run INTEGER NOT NULL, position INTEGER NOT NULL
    );
    CREATE TABLE listings (
        path BLOB, source INTEGER, run INTEGER NOT NULL, written BLOB,
        title TEXT, tags TEXT, artists TEXT, PRIMARY KEY (path, source)
    ) WITHOUT ROWID;
    CREATE INDEX by_source ON listings (source);
    INSERT INTO sources VALUES ({UNKNOWN_SOURCE}, NULL, NULL, FALSE, NULL, 0, 0);
    INSERT INTO listings (path, source, run, title, tags)
        SELECT path, {UNKNOWN_SOURCE}, 0, nullif(title, file_title(path)), tags FROM entries;
"""
# Also a part of format 2, though its first files lack it.
_ADD_TERMS = """
    DROP TABLE captions;
    ALTER TABLE entries ADD COLUMN artists TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE entries ADD COLUMN numbers TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE listings ADD COLUMN numbers TEXT;
"""


def create(database: apsw.Connection, header: Header) -> None:
    database.execute(_FORMAT_1)
    _to_format_2(database, header)
    upgrade(database)


def upgrade(database: apsw.Connection) -> None:
    if database.pragma("user_version") == 1:
        _to_format_2(database, read_header(database))
    if not has_terms(database):
        database.execute(_ADD_TERMS)
        create_terms(database, entries_of=database)


def _to_format_2(database: apsw.Connection, header: Header) -> None:
    database.create_scalar_function("fingerprint_of", fingerprint_of)  # type: ignore[arg-type]
    database.create_scalar_function("file_title", _file_title)  # type: ignore[arg-type]
    database.execute(_TO_FORMAT_2)
    write_header(database, header)


def _file_title(stored: bytes) -> str:
    return file_title(as_path(stored))
