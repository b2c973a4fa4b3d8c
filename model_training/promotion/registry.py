"""One model's place in the folder that the service watches, and its earlier versions."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from brushprint.errors import ModelError
from brushprint.existence import exists
from brushprint.files import replacing, write_atomically
from brushprint.models.artifact import SUFFIX, read_artifact
from brushprint.models.loading import built_in_paths


class RegisteredModel:
    """`NAME.brushprint` is live; `.versions/NAME/` holds every version that ever was."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name = name.removesuffix(SUFFIX)
        if not self.name or self.name.startswith(".") or Path(self.name).name != self.name:
            raise ModelError(f"{name!r} is no model's name. Give one such as van-gogh.")
        self.path = folder.absolute() / f"{self.name}{SUFFIX}"
        self._versions = folder / ".versions" / self.name

    def live(self) -> Path | None:
        """What the service answers with under this name: the file, or else a built-in model."""
        return self.path if exists(self.path) else built_in_paths().get(self.name)

    def publish(self, candidate: Path, candidate_id: str, live_id: str | None) -> None:
        """Make `candidate` live, if it and the live model are still the two that were compared."""
        with self._locked(), replacing(self.path) as copy:
            shutil.copyfile(candidate, copy)
            live = self.live()
            if (read_artifact(copy).id, live and read_artifact(live).id) != (candidate_id, live_id):
                raise ModelError("One of the models changed during the comparison. Promote again.")
            if live == self.path:
                number = max((int(path.stem) for path in self._earlier()), default=0) + 1
                write_atomically(self._versions / f"{number:06}{SUFFIX}", self.path.read_bytes())

    def roll_back(self) -> tuple[Path, Path]:
        """Put the previous version back; give the live file and where the withdrawn one is."""
        if not exists(self.path):
            raise ModelError(f"There is no {self.path}. Check the name and --models.")
        with self._locked():
            content, earlier = self.path.read_bytes(), self._earlier()
            # An interrupted command can leave a copy of the live model on top.
            while earlier and earlier[-1].read_bytes() == content:
                earlier.pop().unlink()
            previous = earlier[-1] if earlier else built_in_paths().get(self.name)
            if previous is None:
                raise ModelError(f"{self.name} has no earlier version. Promote another model.")
            read_artifact(previous)  # A damaged version must not go live.
            digest = hashlib.sha256(content).hexdigest()[:16]
            withdrawn = self._versions / "withdrawn" / f"{digest}{SUFFIX}"
            write_atomically(withdrawn, content)
            if not earlier:
                self.path.unlink()
                return previous, withdrawn
            write_atomically(self.path, previous.read_bytes())
            previous.unlink()
            return self.path, withdrawn

    def _earlier(self) -> list[Path]:
        return sorted(self._versions.glob(f"{'[0-9]' * 6}{SUFFIX}"))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self._versions.mkdir(parents=True, exist_ok=True)
        with FileLock(self._versions / "lock"):
            yield
