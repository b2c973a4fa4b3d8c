"""Where each file lies, and writing it so that a full disk or a kill loses nothing."""

import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from brushprint.catalog.folder.progress import OfPicture, Progress, file_digest, json_bytes
from brushprint.catalog.uris import THUMBNAILS
from brushprint.errors import OutputError
from brushprint.fetch.documents import Node
from brushprint.files import write_atomically

PROGRESS = ".progress"
_WORK = (f"{PROGRESS}/{{}}.json", f"{THUMBNAILS}/{{}}.jpg")


@dataclass(frozen=True)
class Folder[Found: OfPicture]:
    path: Path
    command: str
    """Whose results it holds. No other command writes there."""
    found: type[Found]
    """What that command stores of each picture."""
    records: Collection[str]
    """The paths of each object's published files, with `{}` for its name."""
    summaries: Collection[str]
    """The paths of the files about the whole catalogue."""

    @property
    def ledger(self) -> Path:
        return self.path / PROGRESS / "catalogue.json"

    @property
    def lock(self) -> Path:
        return self.path / PROGRESS / "lock"

    @property
    def subfolders(self) -> list[Path]:
        return [file.parent for file in self.files_of("any")]

    def progress(self, name: str) -> Path:
        return self.path / _WORK[0].format(name)

    def thumbnail(self, name: str) -> Path:
        return self.path / _WORK[1].format(name)

    def files_of(self, name: str) -> list[Path]:
        return [self.path / pattern.format(name) for pattern in (*self.records, *_WORK)]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other runs out, and clear away what a killed one left half written."""
        self.lock.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.lock).acquire(blocking=False)
        except Timeout:
            raise OutputError(
                f"Another run is writing to {self.path}. Wait for it, or choose another --out."
            ) from None
        with lock:
            shutil.rmtree(self._scratch, ignore_errors=True)
            try:
                yield
            finally:
                shutil.rmtree(self._scratch, ignore_errors=True)

    def has_thumbnail(self, progress: Progress[Found]) -> bool:
        return file_digest(self.thumbnail(progress.subject.name)) == progress.thumbnail

    def remember(self, progress: Progress[Found], thumbnail: bytes | None) -> None:
        name = progress.subject.name
        picture = {self.thumbnail(name): thumbnail} if thumbnail else {}
        self.write({**picture, self.progress(name): progress.to_json()})

    def forget(self, name: str) -> None:
        self.write(dict.fromkeys(self.files_of(name)))

    def write(self, files: dict[Path, Node | bytes | None]) -> None:
        """Give each file its content, or remove it for None. No file changes unless all fit."""
        staged = {}
        for path, given in files.items():
            content = json_bytes(given) if isinstance(given, dict) else given
            if content is not None and not (path.is_file() and path.read_bytes() == content):
                staged[path] = self._scratch / secrets.token_hex(8)
                write_atomically(staged[path], content)
        for path, scratch in staged.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(scratch, path)
        for path, given in files.items():
            if given is None:
                path.unlink(missing_ok=True)

    @property
    def _scratch(self) -> Path:
        # Not beside the finished files, where a leftover could not be told from a user's file.
        return self.path / PROGRESS / "brushprint-scratch"
