"""What earlier runs left in a folder. Nothing here writes."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

import msgspec

from brushprint.catalog.folder import format_1
from brushprint.catalog.folder.files import PROGRESS, Folder
from brushprint.catalog.folder.ledger import CATALOG, OBJECT_NAME, Ledger, read_ledger
from brushprint.catalog.folder.progress import (
    DAMAGE,
    VERSION,
    OfPicture,
    Progress,
    file_digest,
    read_json,
)
from brushprint.catalog.folder.published import is_our_summary, read_record
from brushprint.catalog.subject import Entry, Subject
from brushprint.catalog.uris import OBJECTS


@dataclass(frozen=True)
class Trace:
    """What is known of an object that has files, whether or not it can be resumed."""

    subject: Subject | None
    sha256: str
    place: str = ""


@dataclass(frozen=True)
class Contents[Found: OfPicture]:
    ledger: Ledger | None
    objects: set[str] = field(default_factory=set)
    """The names whose files are ours."""
    summaries: dict[str, list[str]] = field(default_factory=dict)
    """The digests with which each summary is ours."""
    traces: dict[str, Trace] = field(default_factory=dict)
    finished: dict[str, Progress[Found]] = field(default_factory=dict)
    """By the name on disk. Release 0.1.0 gave another where an id held a credential."""


def read_contents[Found: OfPicture](folder: Folder[Found], entries: list[Entry]) -> Contents[Found]:
    listed = {entry.subject.name: entry for entry in entries}
    ledger = read_ledger(folder.ledger)
    contents = Contents[Found](ledger)
    names = ledger.objects if ledger else _likely_names(folder)
    for name in names:
        _read_object(folder, name, listed, len(names), contents)
    if ledger:
        return replace(contents, objects=set(ledger.objects), summaries=ledger.summaries)
    if not (contents.traces or (folder.path / PROGRESS).is_dir()):
        return contents
    paths = {name: folder.path / name for name in folder.summaries}
    summaries = {
        name: [file_digest(path)]
        for name, path in paths.items()
        if folder.command == CATALOG and path.is_file() and is_our_summary(path)
    }
    # A killed run may have left a listed object's thumbnail and nothing else.
    return replace(contents, objects={*contents.traces, *listed}, summaries=summaries)


def _likely_names[Found: OfPicture](folder: Folder[Found]) -> list[str]:
    files = (file for name in (PROGRESS, OBJECTS) for file in (folder.path / name).glob("*.json"))
    return sorted({file.stem for file in files if OBJECT_NAME.fullmatch(file.stem)})


def _current[Found: OfPicture](
    stored: Any, name: str, found: type[Found]
) -> Progress[Found] | None:
    with suppress(*DAMAGE):
        if stored["version"] == VERSION:
            progress = msgspec.convert(stored, Progress[found])  # type: ignore[valid-type]
            return progress if progress.subject.name == name else None
    return None


def _read_object[Found: OfPicture](
    folder: Folder[Found],
    name: str,
    listed: dict[str, Entry],
    objects: int,
    contents: Contents[Found],
) -> None:
    stored = read_json(folder.progress(name))
    progress = _current(stored, name, folder.found)
    if progress is None and folder.command == CATALOG:
        record = read_record(folder.path / OBJECTS / f"{name}.json", objects)
        subject = record.subject if record else listed[name].subject if name in listed else None
        if record:
            contents.traces[name] = Trace(subject, record.sha256)
        with suppress(*DAMAGE):
            if stored["version"] == 1:
                contents.traces[name] = Trace(subject, stored["assessment"]["sha256"])
                if subject:
                    entry = listed.get(subject.name)
                    upgraded = format_1.upgraded(folder, name, stored, subject, entry)
                    progress = cast(Progress[Found], upgraded)
    if progress:
        contents.traces[name] = Trace(progress.subject, progress.assessment.sha256, progress.place)
        contents.finished[name] = progress
