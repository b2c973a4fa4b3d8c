"""Following `--models DIR`: a new or changed artifact is served once it has loaded whole."""

import json
import logging
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from brushprint.errors import ModelError, PictureError
from brushprint.existence import is_file
from brushprint.files import replacing
from brushprint.models.artifact import SUFFIX, read_artifact
from brushprint.models.loading import load
from brushprint.models.model import Model
from service import metrics
from service.registry import Registry

log = logging.getLogger(__name__)
POLL_SECONDS = 1
FORGET_SECONDS = 5
"""How long a file may be missing, as it is when someone deletes it and copies a new one."""
_NATIVE_TRIAL, _LARGEST_TRIAL = 448, 2048

type Signature = tuple[int, int, int, int]


class ModelFolder:
    """Polls, because file events do not cross network volumes or a swapped symlink.

    `kept` holds the last good version of each file, for a worker that starts while one is torn.
    """

    def __init__(self, folder: Path, kept: Path, registry: Registry) -> None:
        self._folder, self._kept, self._registry = folder, kept, registry
        self._models: dict[str, Model] = {}
        self._tried: dict[str, Signature] = {}
        self._last_seen: dict[str, float] = {}

    def follow(self) -> None:
        self.refresh()
        threading.Thread(target=self._poll, name="model-folder", daemon=True).start()

    def refresh(self) -> None:
        now = time.monotonic()
        for path, signature in self._artifacts().items():
            self._last_seen[path.stem] = now
            if self._tried.get(path.stem) != signature:
                self._tried[path.stem] = signature
                self._take(path)
        for name, seen in list(self._last_seen.items()):
            if now - seen > FORGET_SECONDS:
                self._forget(name)

    def _poll(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            try:
                self.refresh()
            except OSError as error:
                log.error("The models stay as they are, as their folder cannot be read: %s", error)

    def _artifacts(self) -> dict[Path, Signature]:
        return {
            path: (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            for path in sorted(self._folder.iterdir())
            if path.suffix == SUFFIX and not path.name.startswith(".") and is_file(path)
            for status in [path.stat()]
        }

    def _take(self, path: Path) -> None:
        name, kept = path.stem, self._kept / path.name
        loaded = self._load(path)
        metrics.MODEL_LOADS.labels(name, "loaded" if loaded else "refused").inc()
        metrics.MODEL_FILE_REFUSED.labels(name).set(not loaded)
        if loaded:
            self._keep(path)
        elif name not in self._models and kept.exists():
            self._load(kept)

    def _load(self, path: Path) -> bool:
        try:
            model = load(path)
            _try_out(model)
        except Exception as error:  # Whatever the file holds, the service goes on.
            log.error("The model %s was not loaded, and stays as it was. %s", path.stem, error)
            return False
        self._models[path.stem] = model
        self._registry.serve_also(self._models)
        log.info("Serving the model %s, id %s.", path.stem, model.info.id)
        return True

    def _keep(self, path: Path) -> None:
        try:
            with replacing(self._kept / path.name) as copy:
                shutil.copyfile(path, copy)
                read_artifact(copy)  # The file may have been torn since it was loaded.
        except (OSError, ModelError) as error:
            log.warning("No spare copy of the model %s was kept: %s", path.stem, error)

    def _forget(self, name: str) -> None:
        del self._last_seen[name], self._tried[name]
        (self._kept / f"{name}{SUFFIX}").unlink(missing_ok=True)
        metrics.MODEL_FILE_REFUSED.labels(name).set(0)
        if self._models.pop(name, None):
            self._registry.serve_also(self._models)
            log.info("The model %s has left the folder, and is no longer served from it.", name)


def _try_out(model: Model) -> None:
    """Raise now whatever a file that loads, but makes no sense, would raise for a client."""
    model.warm_up()
    side = min(model.working_size or _NATIVE_TRIAL, _LARGEST_TRIAL)
    noise = np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8)
    with suppress(PictureError):  # It may want a larger picture.
        json.dumps(asdict(model.score(noise)), allow_nan=False)
