"""The folder that holds the encoder's converted weights."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from brushprint import settings
from brushprint.errors import EncoderError
from brushprint.features.encoder.descriptions import Encoder
from brushprint.files import replacing


def cache_path(encoder: Encoder, name: str) -> Path:
    return settings.cache_folder() / "encoder" / encoder.revision / name


def cached(encoder: Encoder, name: str, write: Callable[[Path], object]) -> Path:
    """The cache's file `name`, written on first use by one process while the others wait."""
    target = cache_path(encoder, name)
    if target.exists():
        return target
    with locked(target):
        if not target.exists():
            # A folder of a fixed name, so that what a killed process left can be found.
            unfinished = cache_path(encoder, f"{name}.unfinished")
            shutil.rmtree(unfinished, ignore_errors=True)
            try:
                with replacing(unfinished / name) as scratch:
                    write(scratch)
                (unfinished / name).replace(target)
            finally:
                shutil.rmtree(unfinished, ignore_errors=True)
    return target


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Within the block, no other process or thread works on this file of the cache."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            yield
    except OSError as error:
        raise EncoderError(
            f"The encoder cannot be stored in {path.parent}: {error.strerror or error}. "
            "Set BRUSHPRINT_CACHE to a writable folder with 3 GB free."
        ) from error


@contextmanager
def naming_damage(path: Path, *errors: type[Exception]) -> Iterator[None]:
    """Within the block, `errors` mean that this file of the cache is damaged."""
    try:
        yield
    except errors as error:
        raise EncoderError(f"{path} is damaged. Delete it, and it is made again.") from error
