"""Features kept on disk by the file's content, so that an interrupted run loses no work."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import ArrayLike, NDArray

from brushprint.errors import DataError, PictureError
from brushprint.files import sha256_of, write_atomically
from brushprint.images import READING_REVISION, naming_lack_of_memory
from brushprint.parallel import map_in_order
from brushprint.settings import cache_folder
from brushprint.version import __version__

type Arrays = dict[str, NDArray[Any]]
type Extract = Callable[[Path], Mapping[str, ArrayLike]]


def remembered(key: object, compute: Callable[[], Mapping[str, ArrayLike]]) -> Arrays:
    """Named arrays of numbers, computed only if the cache has none under `key`.

    The cache only saves time, so an entry that cannot be read or written is no error.
    """
    name = hashlib.sha256(json.dumps(msgspec.to_builtins(key)).encode()).hexdigest()
    path = cache_folder() / "features" / name[:2] / f"{name}.safetensors"
    with suppress(OSError, safetensors.SafetensorError):
        return dict(sorted(safetensors.numpy.load(path.read_bytes()).items()))
    arrays = {name: np.array(value, order="C") for name, value in sorted(compute().items())}
    with suppress(OSError):
        write_atomically(path, safetensors.numpy.save(arrays))
    return arrays


def extract_all(
    paths: Sequence[Path],
    extract: Extract,
    settings: object,
    description: str,
) -> tuple[list[str], list[Arrays]]:
    """Each file's SHA-256 and `extract(file)`, which runs only if it is not in the cache.

    `settings` must hold everything, besides the file, that affects the value.
    """
    work = partial(_extract_one, extract, [settings, __version__, READING_REVISION])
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
        return sha256_of(path)
    except OSError as error:
        raise PictureError(f"The file cannot be read: {error.strerror}.") from error


def _extract_one(extract: Extract, settings: object, path: Path) -> tuple[str, Arrays] | str:
    """The digest and the arrays, or else the reason why there are none."""
    try:
        with naming_lack_of_memory():
            digest = file_digest(path)
            return digest, remembered([digest, settings], partial(extract, path))
    except PictureError as error:
        return str(error)
