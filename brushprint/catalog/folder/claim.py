"""A folder in the hands of one run, from the checks before any work to the tidying after it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from brushprint.catalog.folder import refusals
from brushprint.catalog.folder.contents import Contents, read_contents
from brushprint.catalog.folder.files import Folder
from brushprint.catalog.folder.ledger import Ledger, Origin
from brushprint.catalog.folder.listing import complete_listing, numbered
from brushprint.catalog.folder.progress import OfPicture, Progress, digest
from brushprint.catalog.subject import Entry
from brushprint.errors import OutputError
from brushprint.existence import exists, is_file


@dataclass(frozen=True)
class Claim[Found: OfPicture]:
    folder: Folder[Found]
    ledger: Ledger
    entries: list[Entry]
    """Every object to answer for, each with a name of its own."""
    finished: dict[str, Progress[Found]]
    """What earlier runs found, by the object's name."""

    def finish(self, summaries: dict[str, bytes]) -> None:
        """Write the summaries, and remove the files of objects that have left the catalogue."""
        folder, ledger = self.folder, self.ledger
        # A long run leaves time for someone to edit the workbook.
        refusals.require_own_summaries(folder, ledger.summaries)
        new = {name: [digest(content)] for name, content in summaries.items()}
        either = {name: [*ledger.summaries.get(name, []), *new[name]] for name in new}
        folder.write({folder.ledger: replace(ledger, summaries=either).to_json()})
        folder.write({folder.path / name: content for name, content in summaries.items()})
        listed = {entry.subject.name for entry in self.entries}
        kept = {name for name in listed if exists(folder.progress(name))}
        for name in set(ledger.objects) - kept:
            folder.forget(name)
        folder.write(
            {folder.ledger: replace(ledger, objects=sorted(kept), summaries=new).to_json()}
        )


@contextmanager
def claimed[Found: OfPicture](
    folder: Folder[Found], source: Path | str, entries: list[Entry]
) -> Iterator[Claim[Found]]:
    """Refuse the folder untouched, or hold it for the catalogue read from the path or URL."""
    try:
        if not folder.lock.exists():
            _survey(folder, source, entries)  # Taking the lock would leave its file behind.
        with folder.locked():
            contents, claim = _survey(folder, source, entries)
            folder.write({folder.ledger: claim.ledger.to_json()})
            for subfolder in folder.subfolders:
                subfolder.mkdir(exist_ok=True)
            _store_anew(folder, contents.finished)
            yield claim
    except OSError as error:
        raise OutputError(
            f"The results cannot be written to {folder.path}: {error.strerror or error}. Make "
            "room there or check its permissions, and give the same command again. "
            "All finished objects are kept."
        ) from error


def _survey[Found: OfPicture](
    folder: Folder[Found], source: Path | str, entries: list[Entry]
) -> tuple[Contents[Found], Claim[Found]]:
    contents = _with_distinct_names(read_contents(folder, complete_listing(entries)))
    entries = complete_listing(entries, contents.finished.values())
    finished = {progress.subject.name: progress for progress in contents.finished.values()}
    objects = {*contents.objects, *finished, *(entry.subject.name for entry in entries)}
    inputs = [path for path in (source, *(e.image for e in entries)) if isinstance(path, Path)]
    origin = Origin.of(source, folder.path)
    refusals.require_same_command(folder, contents)
    refusals.require_inputs_apart(folder, objects, inputs)
    refusals.require_same_catalogue(folder, contents, origin, entries)
    refusals.require_own_files(folder, contents, entries)
    ledger = Ledger(origin, sorted(objects), contents.summaries, folder.command)
    return contents, Claim(folder, ledger, entries, finished)


def _with_distinct_names[Found: OfPicture](contents: Contents[Found]) -> Contents[Found]:
    """Two ids that release 0.1.0 stored may be one id once their credentials are gone."""
    settled = {name: it for name, it in contents.finished.items() if it.subject.name == name}
    renamed = {name: it for name, it in contents.finished.items() if name not in settled}
    subjects = numbered(
        (progress.subject for progress in renamed.values()),
        (progress.subject for progress in settled.values()),
    )
    for (name, progress), subject in zip(renamed.items(), subjects, strict=True):
        settled[name] = replace(progress, subject=subject)
    return replace(contents, finished=settled)


def _store_anew[Found: OfPicture](
    folder: Folder[Found], finished: dict[str, Progress[Found]]
) -> None:
    """Bring what is stored into today's form, under today's names."""
    for name, progress in finished.items():
        thumbnail, is_renamed = folder.thumbnail(name), name != progress.subject.name
        folder.remember(
            progress, thumbnail.read_bytes() if is_renamed and is_file(thumbnail) else None
        )
        if is_renamed:
            folder.forget(name)
