"""One run's changes to an index: what is read, what is removed, and what is left alone."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

import apsw

from brushprint.images.content import cannot_be_read
from brushprint.search import entries, listings
from brushprint.search.entries import Entry, Stamp
from brushprint.search.measuring import Failure, Job, Outcome
from brushprint.search.presence import holds_a_picture, is_missing, place_of, stamp_of
from brushprint.search.sources import Source, path_resolver


@dataclass(frozen=True)
class Changes:
    """What a run did, in numbers of pictures. A moved file is one added and one removed."""

    added: int = 0
    """New pictures, and changed ones."""
    unchanged: int = 0
    removed: int = 0
    failed: int = 0
    """Files, folders and rows that could not be read."""
    recaptioned: int = 0
    not_checked: int = 0
    """Entries that were kept although their files are out of reach."""
    problems: list[tuple[Path, str]] = field(default_factory=list, compare=False)
    """Each path that failed, or whose entries were not checked, with the cause."""
    notes: list[str] = field(default_factory=list, compare=False)
    """What was kept that the user may have meant to change."""


class Update:
    """The steps of a run, in order. Each leaves an index from which another run can go on."""

    def __init__(
        self,
        database: apsw.Connection,
        sources: Sequence[Source],
        on_problem: Callable[[Path, str], None],
    ) -> None:
        self._database, self._on_problem = database, on_problem
        self._sources = [listings.as_last_reached(database, source) for source in sources]
        self._given = {path: None for source in self._sources for path in source.pictures}
        self._new_lists = [
            source
            for source in self._sources
            if source.is_list and not listings.is_known(database, source)
        ]
        self._folders = tuple(
            os.path.join(source.path, "")  # noqa: PTH118
            for source in self._sources
            if not source.is_list and source.path not in source.pictures
        )
        self._run = 0
        self._added: set[Path] = set()
        self._removed: set[Path] = set()
        self._failed: set[Path] = set()
        self._recaptioned: set[Path] = set()
        self._unreached: set[Path] = set()
        self._problems: list[tuple[Path, str]] = []

    def concerns_the_index(self) -> bool:
        known = any(listings.is_known(self._database, source) for source in self._sources)
        return known or bool(self._concerned())

    def report_sources(self, remove_missing: bool) -> None:
        for source in self._sources:
            is_deleted = is_missing(source.path) and listings.is_known(self._database, source)
            if not (remove_missing and is_deleted):
                for path, reason in source.problems:
                    self._report(path, reason)

    def follow_sources(self, remove_unlisted: bool) -> None:
        """Record what the sources give now, and remove what the lists have dropped."""
        database = self._database
        with database:
            self._run = listings.next_run(database)
            for position, source in enumerate(self._sources):
                if source.was_read:
                    listings.record(database, source, self._run, position)
            self._follow_links()
            self._drop_rows()
            if remove_unlisted:
                self._remove_unlisted()
            self._recaption(self._given)

    def check_files(self) -> list[Job]:
        """Mark the entries whose files are out of reach, and list the files that must be read."""
        database, pending, confirmed = self._database, [], {}
        swapped_folders: set[Path] = set()
        for path in self._given | dict.fromkeys(self._concerned()):
            stored = entries.stored(database, path)
            try:
                stamp = stamp_of(path)
            except OSError as error:
                if stored:
                    self._unreached.add(path)
                elif path in self._given:
                    self._fail(path, cannot_be_read(error))
                continue
            if stored is None:
                if path in self._given:
                    pending.append(Job(path, None))
            elif stored.reading_revision == entries.OUTDATED:
                pending.append(Job(path, None))
            elif not stored.is_current(stamp):
                pending.append(Job(path, stored.fingerprint, stored.reading_revision))
            elif stored.unchecked_since is not None or stored.stamp != stamp:
                confirmed[path] = stamp
                swapped_folders.update(() if stored.unchecked_since is None else path.parents)
        with database:
            # Where some files go as others come back, a share and its mount point take turns.
            hidden = (path for path in self._unreached if path.parent in swapped_folders)
            entries.mark_unchecked(database, hidden, since=0)
            entries.mark_unchecked(database, self._unreached)
            for path, stamp in confirmed.items():
                entries.confirm(database, path, stamp)
        return pending

    def store(self, path: Path, outcome: Outcome) -> None:
        database = self._database
        with database:
            if isinstance(outcome, Stamp):
                entries.confirm(database, path, outcome)
            elif isinstance(outcome, Entry):
                self._follow_move(outcome)
                entries.add(database, outcome, listings.caption_of(database, path))
                self._added.add(path)
            elif outcome.is_damaged:
                self._remove(path)
            else:
                entries.mark_unchecked(database, [path])
        if isinstance(outcome, Failure):
            self._fail(path, outcome.reason)

    def finish(self, remove_missing: bool) -> Changes:
        """Remove the entries of deleted files, and report the others that are out of reach."""
        database = self._database
        with database:
            # Only now can a list that moved together with its pictures be recognised.
            self._drop_rows()
        deleted = self._deleted(remove_missing)
        with database:
            for path in deleted:
                self._remove(path)
                listings.forget_picture(database, path)
            listings.forget_idle_sources(database)
        for path in self._unreached & self._removed & self._given.keys():
            self._fail(path, "The file is no longer there. Correct its row, or delete the row.")
        failed, kept = len(self._problems), self._unreached - self._removed
        places = Counter(place_of(path) for path in sorted(kept))
        for place, count in places.items():
            self._report(
                place,
                f"{_pictures(count)} cannot be reached here, and {'is' if count == 1 else 'are'} "
                "kept as not checked. Mount the disk or correct the permissions. To drop files "
                "that were deleted, pass --remove-missing.",
            )
        recaptioned = self._recaptioned - self._added - self._removed
        unchanged = self._given.keys() - self._added - self._removed - self._failed - kept
        return Changes(
            added=len(self._added),
            unchanged=len(unchanged - recaptioned),
            removed=len(self._removed),
            failed=failed,
            recaptioned=len(recaptioned),
            not_checked=len(kept),
            problems=self._problems,
            notes=self._notes(),
        )

    def _concerned(self) -> list[Path]:
        """The entries that the sources gave before, or that lie in their folders."""
        beside = {str(path.parent) for path in self._given}
        nearby = [
            Path(path)
            for path in entries.all_paths(self._database)
            if path.startswith(self._folders) or os.path.dirname(path) in beside  # noqa: PTH120
        ]
        before = (listings.paths_of(self._database, source.path) for source in self._sources)
        named = (source.path for source in self._sources if source.problems)
        return [*nearby, *(path for paths in before for path in paths), *named]

    def _drop_rows(self) -> None:
        database = self._database
        for heir in self._new_lists:
            for lost in listings.lost_sources(database, self._run, lists=True):
                listings.succeed(database, heir, lost)
        for source in self._sources:
            if source.is_list and source.was_read:
                dropped = listings.drop_rows(database, source, self._run)
                for path in dropped:
                    if not listings.is_listed(database, path):
                        self._remove(path)
                        listings.forget_picture(database, path)
                self._recaption(dropped)

    def _remove_unlisted(self) -> None:
        listings.forget_other_sources(self._database, self._run)
        for path in list(entries.all_paths(self._database)):
            if not path.startswith(self._folders) and Path(path) not in self._given:
                self._remove(Path(path))
                listings.forget_picture(self._database, Path(path))

    def _follow_move(self, entry: Entry) -> None:
        if entries.stored(self._database, entry.path) is None:
            former = entries.former_paths(self._database, entry)
            left = (old for old in former if is_missing(old) or self._is_respelled(old, entry.path))
            if (old := next(left, None)) is not None:
                self._move(old, entry.path)
                self._removed.add(old)

    def _is_respelled(self, old: Path, new: Path) -> bool:
        """On a disk that ignores case, the old name still opens the file."""
        return old not in self._given and str(old).casefold() == str(new).casefold()

    def _follow_links(self) -> None:
        """A folder may have been moved elsewhere, with a link left in its place."""
        absolute = path_resolver()
        for old in set(self._concerned()) - self._given.keys():
            if (new := absolute(old)) in self._given:
                if entries.stored(self._database, new):
                    self._remove(old)
                self._move(old, new)

    def _move(self, old: Path, new: Path) -> None:
        entries.rename(self._database, old, new)
        listings.follow_move(self._database, old, new, self._run)

    def _deleted(self, remove_missing: bool) -> list[Path]:
        in_use = cache(partial(holds_a_picture, self._database))
        return [
            path
            for path in self._unreached
            if (stored := entries.stored(self._database, path))
            and stored.unchecked_since is not None
            and (
                is_missing(Path(os.path.realpath(path)))
                if remove_missing
                else is_missing(path) and in_use(path.parent, stored.unchecked_since)
            )
        ]

    def _notes(self) -> list[str]:
        database = self._database
        notes = [source.note for source in self._sources if source.note]
        given = {source.path for source in self._sources}
        notes += [
            f"{path} was indexed before and is no longer there. Its pictures are kept. "
            "To remove those that are gone too, give that path with --remove-missing."
            for lists in (True, False)
            for path in listings.lost_sources(database, self._run, lists=lists)
            if path not in given
        ]
        if count := listings.count_of_unknown_source(database):
            notes.append(
                f"The index keeps {_pictures(count)} from release 0.1.0 that no later run named. "
                "If they are not wanted, give all of your folders and lists with --remove-unlisted."
            )
        if count := entries.count_outdated(database):
            notes.append(
                f"The index keeps an earlier model's style scores for {_pictures(count)}. "
                "To renew them, give all of your folders and lists."
            )
        return notes

    def _recaption(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if entries.set_caption(self._database, path, listings.caption_of(self._database, path)):
                self._recaptioned.add(path)

    def _remove(self, path: Path) -> None:
        if entries.remove(self._database, path):
            self._removed.add(path)

    def _fail(self, path: Path, reason: str) -> None:
        self._failed.add(path)
        self._report(path, reason)

    def _report(self, path: Path, reason: str) -> None:
        self._problems.append((path, reason))
        self._on_problem(path, reason)


def _pictures(count: int) -> str:
    return "1 picture" if count == 1 else f"{count:,} pictures"
