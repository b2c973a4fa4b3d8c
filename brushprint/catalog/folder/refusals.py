"""Refusing a folder in which a run would destroy what is not its own."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from brushprint.catalog.folder.contents import Contents, Trace
from brushprint.catalog.folder.files import Folder
from brushprint.catalog.folder.ledger import Origin
from brushprint.catalog.folder.progress import file_digest, place_of
from brushprint.catalog.subject import Entry, UnreachableError, publishable
from brushprint.errors import DataError, OutputError
from brushprint.fetch.links import is_web_address

_NAMES_SHOWN = 5


def require_same_command(folder: Folder[Any], contents: Contents[Any]) -> None:
    if contents.ledger and contents.ledger.command != folder.command:
        raise OutputError(
            f"{folder.path} holds the results of `brushprint {contents.ledger.command}`. "
            "Choose another --out."
        )


def require_inputs_apart(
    folder: Folder[Any], objects: Iterable[str], inputs: Iterable[Path]
) -> None:
    """`objects` are the names whose files the run may write or remove."""
    names = {*objects}
    for given in inputs:
        path = Path(os.path.realpath(given))
        ours = [folder.path / name for name in folder.summaries if Path(name).name == path.name]
        ours += folder.files_of(path.stem) if path.stem in names else []
        if any(Path(os.path.realpath(file)) == path for file in ours):
            raise OutputError(
                f"The results would overwrite {given}, which this run reads. Choose another --out."
            )


def require_own_summaries(folder: Folder[Any], digests: Mapping[str, list[str]]) -> None:
    _refuse(_foreign_summaries(folder, digests))


def require_own_files(folder: Folder[Any], contents: Contents[Any], entries: list[Entry]) -> None:
    new_names = sorted({entry.subject.name for entry in entries} - contents.objects)
    taken = [file for name in new_names for file in folder.files_of(name) if os.path.lexists(file)]
    folders = [folder.path, *folder.subfolders]
    no_folders = [path for path in folders if os.path.lexists(path) and not path.is_dir()]
    _refuse([*_foreign_summaries(folder, contents.summaries), *no_folders, *taken])


def _foreign_summaries(folder: Folder[Any], digests: Mapping[str, list[str]]) -> list[Path]:
    paths = {name: folder.path / name for name in folder.summaries}
    return [
        path
        for name, path in paths.items()
        if os.path.lexists(path) and file_digest(path) not in digests.get(name, [])
    ]


def _refuse(paths: list[Path]) -> None:
    if paths:
        raise OutputError(
            "The results would overwrite what this catalogue did not write, or what has been "
            f"edited since: {_some([str(path) for path in paths])}. Move that away, or choose "
            "another --out."
        )


def require_same_catalogue(
    folder: Folder[Any], contents: Contents[Any], origin: Origin, entries: list[Entry]
) -> None:
    listed = {entry.subject.name: entry for entry in entries}
    pairs = [
        (name, trace, listed.get(trace.subject.name if trace.subject else name))
        for name, trace in contents.traces.items()
    ]
    ledger = contents.ledger
    if ledger and ledger.origin.is_same(origin):
        # The user's own list may change at will, but every export is saved as export.csv.
        strangers = {name for name, trace, entry in pairs if _is_replaced(trace, entry)}
        is_same = len(strangers) < len(pairs)
    elif ledger:
        strangers = _strangers(pairs)
        is_same = not strangers
    else:
        # Nothing says which list the folder came from, and objects may have left it since.
        judged = [pair for pair in pairs if not _is_unread(pair[2])]
        if pairs and not judged:
            reason = next(entry.image for entry in entries if _is_unread(entry))
            raise OutputError(
                f"{folder.path} is left as it is: there is no telling whether its records are "
                f"this catalogue's until more of that can be read. {publishable(str(reason))}"
            )
        strangers = _strangers(judged)
        is_same = 2 * len(strangers) < len(judged)
    if is_same or not pairs:
        return
    ids = [trace.subject.id if trace.subject else n for n, trace, _ in pairs if n in strangers]
    remedy = "Choose another --out."
    if any(map(_is_unread, entries)):
        remedy += " If it is the same catalogue, try again when all its parts can be read."
    elif ledger and not ledger.origin.is_same(origin):
        remedy += " If it is the same catalogue, give it its earlier name and place."
    raise OutputError(
        f"{folder.path} holds the records of another catalogue"
        f"{f', read from {ledger.origin.name}' if ledger else ''}: {origin.name} does not list "
        f"{_some(ids)} with the same picture. {remedy}"
    )


def _is_replaced(trace: Trace, entry: Entry | None) -> bool:
    """Whether the object is gone, or its id now has both another title and another picture."""
    if entry is None:
        return True
    titles = {entry.subject.title, trace.subject.title if trace.subject else ""}
    return len(titles - {""}) == 2 and _has_picture(entry, trace) is False


def _strangers(pairs: list[tuple[str, Trace, Entry | None]]) -> set[str]:
    """The stored objects that the catalogue lacks. Ids prove little: many run 1, 2, 3."""
    strangers: set[str] = set()
    rescanned: set[str] = set()
    for name, trace, entry in pairs:
        if entry is None or _is_unread(entry):
            strangers.add(name)
            continue
        has_title = trace.subject is not None and trace.subject.title == entry.subject.title
        has_picture = _has_picture(entry, trace)
        if not (has_title if has_picture is None else has_picture):
            (rescanned if has_title and entry.subject.title else strangers).add(name)
    is_any_confirmed = len(strangers) + len(rescanned) < len(pairs)
    return strangers if is_any_confirmed else strangers | rescanned


def _has_picture(entry: Entry, trace: Trace) -> bool | None:
    """Whether the entry names the picture that was assessed; None if there is no telling."""
    if is_web_address(entry.subject.id):
        return True
    if isinstance(entry.image, DataError):
        return False
    if isinstance(entry.image, Path) and (sha256 := file_digest(entry.image)):
        return sha256 == trace.sha256
    images = filter(None, [entry.image, entry.absent_file])
    return trace.place in map(place_of, images) if trace.place else None


def _is_unread(entry: Entry | None) -> bool:
    return entry is not None and isinstance(entry.image, UnreachableError)


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
