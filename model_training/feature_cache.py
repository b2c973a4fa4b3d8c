"""Features kept on disk by the file's content, so that an interrupted run loses no work."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import joblib

from brushprint import __version__
from brushprint.errors import DataError, PictureError
from brushprint.parallel import map_in_order
from brushprint.settings import cache_folder

Value = TypeVar("Value")


def extract_all(
    paths: Sequence[Path],
    extract: Callable[[Path], Value],
    settings: Mapping[str, object],
    description: str,
) -> tuple[list[str], list[Value]]:
    """Each file's SHA-256 and `extract(file)`, which runs only if it is not in the cache.

    `settings` must hold everything, besides the file, that affects the value.
    """
    work = partial(_extract_one, extract, {**settings, "release": __version__})
    results = list(map_in_order(work, [path.absolute() for path in paths], description))
    pairs = zip(paths, results, strict=True)
    if failures := [f"  {path}: {why}" for path, why in pairs if isinstance(why, str)]:
        raise DataError(
            f"{len(failures)} of the {len(paths)} pictures cannot be used. Replace or remove "
            "them and run the command again; the others' features are cached.\n"
            + "\n".join(failures)
        )
    found = [result for result in results if not isinstance(result, str)]
    return [digest for digest, _ in found], [value for _, value in found]


def file_digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise PictureError(f"The file cannot be read: {error.strerror}.") from error


def _extract_one(
    extract: Callable[[Path], Value], settings: Mapping[str, object], path: Path
) -> tuple[str, Value] | str:
    """The digest and the value, or else the reason why there is none."""
    try:
        digest = file_digest(path)
        return digest, _memory(cache_folder())(digest, settings, partial(extract, path))
    except PictureError as error:
        return str(error)


def _features(digest: str, settings: Mapping[str, object], compute: Callable[[], Value]) -> Value:
    return compute()


@cache
def _memory(folder: Path) -> Any:
    # joblib writes each entry to a scratch file and renames it, so none is ever half there.
    return joblib.Memory(folder / "features", verbose=0).cache(_features, ignore=["compute"])
