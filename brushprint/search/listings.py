"""Which folders and lists gave each picture, and what each of them says of it.

Listings are kept by path, apart from the entries, so a caption outlasts a spell of damage.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import apsw

from brushprint.search.captions import Caption
from brushprint.search.entries import as_path, file_title
from brushprint.search.presence import is_missing
from brushprint.search.schema import UNKNOWN_SOURCE
from brushprint.search.sources import Source

_FIELDS = ("title", "tags", "artists", "numbers")
_KEEPING = ", ".join(f"{name} = coalesce(excluded.{name}, {name})" for name in _FIELDS)


def next_run(database: apsw.Connection) -> int:
    return int(database.execute("SELECT max(run) + 1 FROM sources").get)


def is_known(database: apsw.Connection, source: Source) -> bool:
    return _id(database, source.path) is not None


def as_last_reached(database: apsw.Connection, source: Source) -> Source:
    """A link cannot be followed while its disk is away. Each path keeps what it last led to."""
    if not source.was_read:
        last = database.execute(
            "SELECT path FROM sources WHERE written = ? ORDER BY run DESC LIMIT 1",
            (bytes(source.written),),
        ).get
        return replace(source, path=as_path(last)) if last else source
    if not source.is_list:
        return source
    rows = database.execute(
        "SELECT coalesce(written, path), path FROM listings WHERE source = ?",
        (_id(database, source.path),),
    )
    led_to: dict[Path | None, Path] = {as_path(written): as_path(path) for written, path in rows}
    pictures = {}
    for path, listing in source.pictures.items():
        last = led_to.get(listing.written, path)
        pictures[path if last == path or path.is_file() else last] = listing
    return replace(source, pictures=pictures)


def record(database: apsw.Connection, source: Source, run: int, position: int) -> None:
    """Note the source's pictures. A column that it lacks leaves what is stored alone."""
    paths = map(_bytes, (source.path, source.written, source.folder))
    id = database.execute(
        "INSERT INTO sources (path, written, folder, is_list, run, position) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE "
        "SET written = ?2, folder = coalesce(?3, folder), run = ?5, position = ?6 RETURNING id",
        (*paths, source.is_list, run, position),
    ).get
    database.executemany(
        "INSERT INTO listings VALUES (?1, ?2, ?3, nullif(?4, ?1), ?5, ?6, ?7, ?8) "
        f"ON CONFLICT DO UPDATE SET run = excluded.run, written = excluded.written, {_KEEPING}",
        (
            (bytes(path), id, run, _bytes(each.written), each.title, *words)
            for path, each in source.pictures.items()
            for words in [map(_json, (each.tags, each.artists, each.numbers))]
        ),
    )


def lost_sources(database: apsw.Connection, run: int, *, lists: bool) -> list[Path]:
    """The lists, or the folders, that earlier runs were given and that are no longer there."""
    rows = database.execute(
        "SELECT path FROM sources WHERE run < ? AND is_list = ? AND (is_list OR folder NOT NULL)",
        (run, lists),
    )
    return [path for (stored,) in rows if is_missing(path := as_path(stored))]


def succeed(database: apsw.Connection, heir: Source, lost: Path) -> None:
    """Take `heir` for the lost list under a new path, if half of each one's pictures are shared."""
    before = paths_of(database, lost)
    shared = sum(map(Path.is_file, heir.pictures.keys() & before))
    if not shared or 2 * shared < max(len(before), len(heir.pictures)):
        return
    inherited = ", ".join(f"{name} = coalesce({name}, excluded.{name})" for name in _FIELDS)
    database.execute(
        f"INSERT INTO listings SELECT path, :heir, 0, written, {', '.join(_FIELDS)} FROM listings "
        f"WHERE source = :lost ON CONFLICT DO UPDATE SET {inherited};"
        "DELETE FROM listings WHERE source = :lost",
        {"heir": _id(database, heir.path), "lost": _id(database, lost)},
    )


def drop_rows(database: apsw.Connection, source: Source, run: int) -> list[Path]:
    """Forget what the list said before and says no more. Gives the pictures that it dropped."""
    id = _id(database, source.path)
    for name in _FIELDS:
        database.execute(
            f"UPDATE listings AS old SET {name} = NULL WHERE source = ?1 AND {name} IS NOT NULL "
            f"AND (SELECT {name} FROM listings WHERE path = old.path AND source = ?2) IS NOT NULL",
            (UNKNOWN_SOURCE, id),
        )
    dropped = database.execute(
        "DELETE FROM listings WHERE source = ? AND run < ? RETURNING path", (id, run)
    )
    return [as_path(path) for (path,) in dropped]


def forget_other_sources(database: apsw.Connection, run: int) -> None:
    database.execute(
        "DELETE FROM listings WHERE source IN (SELECT id FROM sources WHERE run < ? AND id != ?)",
        (run, UNKNOWN_SOURCE),
    )


def forget_idle_sources(database: apsw.Connection) -> None:
    database.execute(
        "DELETE FROM sources WHERE id != ? "
        "AND NOT EXISTS (SELECT 1 FROM listings WHERE source = sources.id)",
        (UNKNOWN_SOURCE,),
    )


def forget_picture(database: apsw.Connection, path: Path) -> None:
    """A list that still names the picture keeps its row."""
    database.execute(
        "DELETE FROM listings WHERE path = ? "
        "AND NOT (SELECT is_list FROM sources WHERE id = source)",
        (bytes(path),),
    )


def follow_move(database: apsw.Connection, old: Path, new: Path, run: int) -> None:
    """The picture keeps its caption, except from a list that still gives the old path today."""
    database.execute(
        "UPDATE OR IGNORE listings SET path = ?, written = NULL WHERE path = ? AND run < ? "
        "AND (source = ? OR (SELECT is_list FROM sources WHERE id = source))",
        (bytes(new), bytes(old), run, UNKNOWN_SOURCE),
    )
    forget_picture(database, old)


def paths_of(database: apsw.Connection, source: Path) -> list[Path]:
    rows = database.execute("SELECT path FROM listings WHERE source = ?", (_id(database, source),))
    return [as_path(path) for (path,) in rows]


def is_listed(database: apsw.Connection, path: Path) -> bool:
    query = "SELECT count(*) FROM listings WHERE path = ? AND source != ?"
    return bool(database.execute(query, (bytes(path), UNKNOWN_SOURCE)).get)


def count_of_unknown_source(database: apsw.Connection) -> int:
    """The entries of a format-1 index that no folder or list has given since."""
    query = (
        "SELECT count(*) FROM entries WHERE unchecked_since IS NULL "
        "AND NOT EXISTS (SELECT 1 FROM listings WHERE path = entries.path AND source != ?)"
    )
    return int(database.execute(query, (UNKNOWN_SOURCE,)).get)


def caption_of(database: apsw.Connection, path: Path) -> Caption:
    """Each field comes from the latest run that filled it. Lists of one run pool their tags."""
    query = (
        f"SELECT listings.run, {', '.join(_FIELDS)} FROM listings JOIN sources ON id = source "
        "WHERE listings.path = ? ORDER BY listings.run, position"
    )
    rows = list(database.execute(query, (bytes(path),)))
    titles = [file_title(path), *(title for _, title, *_ in rows if title)]
    tags, artists, numbers = (_latest((row[0], row[at]) for row in rows) for at in (2, 3, 4))
    return Caption(titles[-1], list(dict.fromkeys(tags + artists)), artists, numbers)


def _latest(cells: Iterable[tuple[int, str | None]]) -> list[str]:
    words = [(run, word) for run, cell in cells for word in json.loads(cell or "[]")]
    return list(dict.fromkeys(word for run, word in words if run == words[-1][0]))


def _bytes(path: Path | None) -> bytes | None:
    return None if path is None else bytes(path)


def _json(words: list[str] | None) -> str | None:
    return None if words is None else json.dumps(words)


def _id(database: apsw.Connection, source: Path) -> int | None:
    id: int | None = database.execute("SELECT id FROM sources WHERE path = ?", (bytes(source),)).get
    return id
