"""The index: one SQLite file, with FTS5 for captions and vec1 for vectors."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import apsw
import apsw.sqlite_extra

from brushprint.errors import DataError
from brushprint.existence import exists, is_file
from brushprint.search import entries, schema
from brushprint.search.header import Header, read_header, write_header

_READER_WAITS, _WRITER_WAITS, _CLOSING_WAITS = 30, 3600, 1
"""In seconds. Another writer may be training the quantiser of a large index."""
_PAGE_BYTES = 16384


class IndexFileError(DataError):
    """The index cannot be read or written. The message holds its path."""


def index_file(path: Path) -> Path:
    return path / "index.sqlite" if path.is_dir() else path


@contextmanager
def reading(path: Path) -> Iterator[apsw.Connection]:
    """A read-only connection that sees one state of the index throughout."""
    absent = IndexFileError(f"There is no index at {path}. Make one with `brushprint index`.")
    if not is_file(path):
        raise absent
    with _explaining_errors(path), closing(_reader(path)) as database, database:
        if _is_blank(database):
            raise absent
        _require_index(database, path)
        yield database


@contextmanager
def writing(path: Path, header: Header, succeeds: Sequence[str] = ()) -> Iterator[apsw.Connection]:
    """A connection to the index, which is made, or brought to today's format, as need be.

    `succeeds` has the ids of models whose entries may stand until they are measured again.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    flags = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE
    with _explaining_errors(path), closing(_connect(str(path), flags, _WRITER_WAITS)) as database:
        database.pragma("page_size", _PAGE_BYTES)
        database.transaction_mode = "IMMEDIATE"
        # Made in place and under SQLite's lock: of two runs, one makes it and the other finds it.
        with database:
            if _is_blank(database):
                schema.create(database, header)
            _require_index(database, path)
            if (model_id := read_header(database).model_id) not in (header.model_id, *succeeds):
                raise DataError(
                    f"{path} was made with another style model (id {model_id[:12]}). "
                    "Give that model with --model, or index into a new file."
                )
            schema.upgrade(database)
            if model_id != header.model_id:
                write_header(database, header)
                entries.mark_all_outdated(database)
        # With a write-ahead log, searches go on while pictures are added.
        _set_journal(database, "wal", _WRITER_WAITS)
        database.pragma("synchronous", "normal")
        try:
            yield database
        finally:
            # Without one, the index is a single file again. If another run still has it open, that
            # run does this; if the disk is full, the log stays and is read with the index.
            with suppress(apsw.BusyError, apsw.FullError, apsw.IOError):
                _wait_up_to(database, _CLOSING_WAITS)
                database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
                _set_journal(database, "delete", _CLOSING_WAITS)


def _reader(path: Path) -> apsw.Connection:
    try:
        return _connect(str(path), apsw.SQLITE_OPEN_READONLY, _READER_WAITS)
    except apsw.CantOpenError, apsw.ReadOnlyError:
        if any(exists(Path(f"{path}-{log}")) for log in ("wal", "journal")):
            raise
    # A file left in write-ahead mode wants a log beside it, which a read-only volume refuses.
    flags = apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI
    return _connect(f"{path.absolute().as_uri()}?immutable=1", flags, _READER_WAITS)


def _connect(name: str, flags: int, seconds: float) -> apsw.Connection:
    database = apsw.Connection(name, flags)
    try:
        _wait_up_to(database, seconds)
        apsw.sqlite_extra.load(database, "vec1")
        database.pragma("schema_version")  # The first read is what finds a file unusable.
    except BaseException:
        database.close()
        raise
    return database


def _wait_up_to(database: apsw.Connection, seconds: float) -> None:
    # In Python, so that Ctrl-C ends the wait.
    database.set_busy_handler(lambda pauses: _paused(pauses, seconds))


def _paused(pauses: int, seconds: float) -> bool:
    """Pause, unless about `seconds` have gone in pauses. Uneven, lest two runs keep in step."""
    if pauses >= seconds * 50:
        return False
    time.sleep(random.uniform(0, 2 / 50))
    return True


def _set_journal(database: apsw.Connection, mode: str, seconds: float) -> None:
    # SQLite does not wait for this lock by itself.
    pauses = 0
    while True:
        try:
            database.pragma("journal_mode", mode)
            return
        except apsw.BusyError:
            if not _paused(pauses := pauses + 1, seconds):
                raise


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (apsw.NotADBError, apsw.CorruptError) as error:
        raise IndexFileError(
            f"{path} is damaged, or is no Brushprint index. Index the pictures into a new file."
        ) from error
    except apsw.Error as error:
        if cause := _disk_error_behind(error):
            raise IndexFileError(
                f"The disk that holds {path} is full, or cannot be used ({cause}). What was "
                "indexed so far is kept. Free some space, and run the command again."
            ) from error
        raise IndexFileError(
            f"The index {path} cannot be used: {error}. "
            "Check its permissions, the free space, and that no other program has locked it."
        ) from error


def _disk_error_behind(error: BaseException | None) -> BaseException | None:
    """SQLite may roll back by itself when the disk is full, and then our own rollback fails too."""
    while error and not isinstance(error, apsw.FullError | apsw.IOError):
        error = error.__context__
    return error


def _is_blank(database: apsw.Connection) -> bool:
    return not (database.pragma("application_id") or database.pragma("schema_version"))


def _require_index(database: apsw.Connection, path: Path) -> None:
    if database.pragma("application_id") != schema.APPLICATION_ID:
        raise IndexFileError(
            f"{path} is no Brushprint index. Name one that `brushprint index` wrote."
        )
    if (version := database.pragma("user_version")) > schema.FORMAT_VERSION:
        raise IndexFileError(
            f"{path} has format version {version}, newer than the version "
            f"{schema.FORMAT_VERSION} that this release reads. Upgrade Brushprint."
        )
