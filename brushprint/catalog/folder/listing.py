"""The objects that a run answers for: those listed now, and those in parts that cannot be read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from brushprint.catalog.folder.progress import Progress
from brushprint.catalog.subject import Entry, Subject, UnreachableError


def numbered(subjects: Iterable[Subject], reserved: Iterable[Subject] = ()) -> list[Subject]:
    """The subjects, with those of one id told apart from each other and from the reserved."""
    taken = {(subject.id, subject.repeat) for subject in reserved}
    counts: Counter[str] = Counter()
    found = []
    for subject in subjects:
        while (subject.id, counts[subject.id]) in taken:
            counts[subject.id] += 1
        repeat = counts[subject.id]
        found.append(subject if subject.repeat == repeat else replace(subject, repeat=repeat))
        counts[subject.id] += 1
    return found


def complete_listing(entries: list[Entry], finished: Collection[Progress[Any]] = ()) -> list[Entry]:
    """The entries, numbered, and after each unread part the finished objects that it may hold."""
    held = _held(entries, finished)
    reserved = [progress.subject for part in held.values() for progress in part]
    subjects = numbered((entry.subject for entry in entries), reserved)
    listing = []
    for entry, subject in zip(entries, subjects, strict=True):
        listing.append(replace(entry, subject=subject))
        if isinstance(entry.image, UnreachableError):
            inside = sorted(held.pop(entry.part, []), key=lambda it: (it.part, it.position))
            listing += [Entry(progress.subject, entry.image) for progress in inside]
    return listing


def _held(
    entries: list[Entry], finished: Collection[Progress[Any]]
) -> dict[str, list[Progress[Any]]]:
    unread = dict.fromkeys(e.part for e in entries if isinstance(e.image, UnreachableError))
    if not unread:
        return {}
    read = [entry for entry in entries if not isinstance(entry.image, UnreachableError)]
    read_parts, listed_ids = {e.part for e in read}, {e.subject.id for e in read}
    id_counts = Counter(progress.subject.id for progress in finished)
    # A part from which no object came may be a collection or a page, with any manifest in it.
    manifests = {progress.part for progress in finished}
    unknown = [part for part in unread if part not in manifests]
    held = defaultdict(list)
    for progress in finished:
        id = progress.subject.id
        if progress.part in unread:
            held[progress.part].append(progress)
        elif progress.part not in read_parts and (unknown or not progress.part):
            has_moved = id in listed_ids and id_counts[id] == 1
            if not has_moved:
                held[next(iter(unknown or unread))].append(progress)
    return held
