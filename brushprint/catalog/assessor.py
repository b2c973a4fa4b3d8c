"""Assessing one object, or taking it over from an earlier run."""

import threading
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from brushprint import settings
from brushprint.catalog.examiner import Examined, Examiner
from brushprint.catalog.folder.files import Folder
from brushprint.catalog.folder.progress import OfPicture, Progress, digest, file_digest, place_of
from brushprint.catalog.outcome import Outcome
from brushprint.catalog.subject import Entry, UnreachableError, publishable
from brushprint.errors import DataError, FetchError, PictureError, PictureTooLargeError
from brushprint.features.view import view_of
from brushprint.fetch.downloads import Downloads
from brushprint.fetch.fetcher import REQUESTS_PER_HOST, Fetcher
from brushprint.fetch.links import Link
from brushprint.fetch.pictures import linked_picture
from brushprint.images import (
    READING_REVISION,
    Picture,
    Source,
    limits,
    naming_lack_of_memory,
    open_picture,
)
from brushprint.parallel import current_cluster

SECONDS_PER_OBJECT = 600


class _UnusableError(DataError):
    """The object has no picture that can be assessed, so no earlier result stands either."""


@dataclass(frozen=True)
class _Checked[Found: OfPicture]:
    progress: Progress[Found]
    thumbnail: bytes | None = None
    resumed: bool = True


class Assessor[Found: OfPicture]:
    """Pictures are examined on this machine's cores, or on the current cluster."""

    def __init__(
        self,
        examiner: Examiner[Found],
        fetcher: Fetcher,
        folder: Folder[Found],
        remove_missing: bool = False,
    ) -> None:
        """With `remove_missing`, an object that cannot be reached loses its earlier result."""
        self._examiner, self._fetcher, self._folder = examiner, fetcher, folder
        self._remove_missing = remove_missing
        cluster = current_cluster()
        self._on_worker = cluster.function(partial(_examine, examiner)) if cluster else None
        self._cores = threading.Semaphore(settings.threads())
        # While some threads wait for a server or a worker, the others keep every core busy.
        self.threads = REQUESTS_PER_HOST + (
            2 * cluster.threads() if cluster else settings.threads()
        )

    def outcome(self, entry: Entry, earlier: Progress[Found] | None) -> Outcome[Found]:
        """Assess the object, and store what was found."""
        if earlier and self._awaits_its_file(entry, earlier):
            entry = replace(entry, image=entry.absent_file or entry.image)
        try:
            with naming_lack_of_memory():
                checked = self._check(entry, earlier)
        except (DataError, FetchError, PictureError) as error:
            reason = publishable(str(error))
            if earlier and not (self._remove_missing or isinstance(error, _UnusableError)):
                return self._not_checked(entry, earlier, reason)
            self._folder.forget(entry.subject.name)
            return Outcome(entry.subject, error=reason)
        self._folder.remember(checked.progress, checked.thumbnail)
        subject, found = checked.progress.subject, checked.progress.assessment
        return Outcome(subject, found, resumed=checked.resumed)

    def _not_checked(self, entry: Entry, earlier: Progress[Found], reason: str) -> Outcome[Found]:
        image = entry.image
        if not isinstance(image, DataError) and earlier.place not in ("", place_of(image)):
            # The result is of another picture. It stays stored, in case this one proves the same.
            return Outcome(entry.subject, error=reason)
        subject = replace(entry.subject, canvas=entry.subject.canvas or earlier.subject.canvas)
        return Outcome(subject, earlier.assessment, resumed=True, not_checked=reason)

    def _awaits_its_file(self, entry: Entry, earlier: Progress[Found]) -> bool:
        """While a share is away, a web copy must not replace the result from its master."""
        file = entry.absent_file
        return bool(file and earlier.place in ("", place_of(file)) and not self._remove_missing)

    def _check(self, entry: Entry, earlier: Progress[Found] | None) -> _Checked[Found]:
        image = entry.image
        if isinstance(image, DataError):
            raise image if isinstance(image, UnreachableError) else _UnusableError(image)
        if isinstance(image, Path):
            checked = self._from_file(entry, image, earlier)
        else:
            try:
                checked = self._from_link(entry, image, earlier)
            except OSError as error:
                raise UnreachableError(
                    f"The download cannot be stored: {error.strerror}. Make room in TMPDIR."
                ) from error
        found = checked.progress
        canvas = entry.subject.canvas or (found.subject.canvas if isinstance(image, Link) else None)
        progress = replace(
            found,
            subject=replace(entry.subject, canvas=canvas),
            place=place_of(image),
            part=entry.part,
            position=entry.position,
        )
        return replace(checked, progress=progress)

    def _from_file(
        self, entry: Entry, path: Path, earlier: Progress[Found] | None
    ) -> _Checked[Found]:
        try:
            picture = open_picture(path)
            is_same = earlier and earlier.assessment.sha256 == picture.info.sha256
            if earlier and is_same and self._is_up_to_date(earlier):
                return _Checked(replace(earlier, stamps={}))
            return self._from_picture(entry, picture, earlier, {})
        except OSError as error:
            raise UnreachableError(
                f"The file cannot be read: {error.strerror}. Check its disk or share."
            ) from error
        except PictureError as error:
            if earlier and _is_beyond_reach(path, error, earlier):
                raise
            raise _UnusableError(error) from error

    def _from_link(
        self, entry: Entry, link: Link, earlier: Progress[Found] | None
    ) -> _Checked[Found]:
        if earlier and earlier.place == place_of(link) and self._is_up_to_date(earlier):
            with self._downloads() as downloads:
                if downloads.are_current(earlier.stamps, [link.url, link.info_url]):
                    return _Checked(earlier)
        with self._downloads() as downloads:
            size = self._examiner.working_size
            picture, canvas = linked_picture(link, entry.subject.canvas, downloads, size)
            entry = replace(entry, subject=replace(entry.subject, canvas=canvas))
            try:
                return self._from_picture(entry, picture, earlier, downloads.stamps)
            except PictureError as error:
                # Another picture that is of no use may be a server's stand-in for the real one.
                is_same = earlier and earlier.assessment.sha256 == picture.info.sha256
                if is_same and not isinstance(error, PictureTooLargeError):
                    raise _UnusableError(error) from error
                raise

    def _from_picture(
        self,
        entry: Entry,
        picture: Picture,
        earlier: Progress[Found] | None,
        stamps: dict[str, str],
    ) -> _Checked[Found]:
        if self._on_worker is None:
            with self._cores:
                seen = self._examiner.examine(view_of(picture), earlier)
        elif isinstance(entry.image, Path):
            seen = self._on_worker((entry.image.absolute(), earlier))
        else:
            # This machine does all the fetching, so that the limits for each host hold.
            seen = self._on_worker((picture.copy_of_source(), earlier))
        thumbnail = digest(seen.thumbnail)
        progress = Progress(
            entry.subject, seen.found, seen.style_model, READING_REVISION, thumbnail, stamps
        )
        return _Checked(progress, seen.thumbnail, seen.taken_over)

    def _is_up_to_date(self, earlier: Progress[Found]) -> bool:
        return (
            earlier.reading_revision == READING_REVISION
            and self._examiner.has_made(earlier)
            and self._folder.has_thumbnail(earlier)
        )

    def _downloads(self) -> Downloads:
        return Downloads(self._fetcher, limits().max_bytes, SECONDS_PER_OBJECT)


def _examine[Found: OfPicture](
    examiner: Examiner[Found], job: tuple[Source, Progress[Found] | None]
) -> Examined[Found]:
    source, earlier = job
    return examiner.examine(view_of(source), earlier)


def _is_beyond_reach[Found: OfPicture](
    path: Path, error: PictureError, earlier: Progress[Found]
) -> bool:
    """Whether the fault lies with the disk or with this machine's limits, and not the picture."""
    sha256 = file_digest(path)
    if not sha256 or (isinstance(error.__cause__, OSError) and error.__cause__.errno):
        return True
    return isinstance(error, PictureTooLargeError) and sha256 == earlier.assessment.sha256
