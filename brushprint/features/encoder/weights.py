"""Where the pretrained weights come from, and the cache of their converted form."""

import hashlib
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import safetensors.numpy
from filelock import FileLock
from numpy.typing import NDArray

from brushprint import settings
from brushprint.errors import EncoderError, ModelError
from brushprint.files import replacing

Arrays: TypeAlias = dict[str, NDArray[Any]]

REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
IDENTITY = {"repository": REPOSITORY, "revision": REVISION}
"""Frozen into every artifact and index whose numbers depend on the encoder."""

_SHA256 = {
    "model.safetensors": "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b",
    "tokenizer.model": "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2",
}


def require_identity(identity: Mapping[str, str]) -> None:
    if dict(identity) != IDENTITY:
        raise ModelError(
            f"This file was made with the encoder {dict(identity)}, and this release has "
            f"{IDENTITY}. Upgrade Brushprint, or make the file again."
        )


def cache_path(name: str) -> Path:
    return settings.cache_folder() / "encoder" / REVISION / name


def cached(name: str, write: Callable[[Path], object]) -> Path:
    """The cache's file `name`, written on first use by one process while the others wait."""
    target = cache_path(name)
    if target.exists():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if not target.exists():
                with replacing(target) as scratch:
                    write(scratch)
    except OSError as error:
        raise EncoderError(
            f"The encoder cannot be stored in {target.parent}: {error.strerror or error}. "
            "Set BRUSHPRINT_CACHE to a writable folder with 2 GB free."
        ) from error
    return target


def converted(name: str, source: str, convert: Callable[[Path, Path], object]) -> Path:
    """The cache's file `name`, made by `convert(published file, target)`."""
    return cached(name, lambda target: convert(_verified(source), target))


def converted_tower(name: str, tower: str, convert: Callable[[Arrays], Arrays]) -> Path:
    """A file of one tower's weights, as `convert` left them."""

    def write(checkpoint: Path, target: Path) -> None:
        target.write_bytes(safetensors.numpy.save(convert(read_arrays(checkpoint, tower))))

    return converted(f"{name}.safetensors", "model.safetensors", write)


def read_arrays(path: Path, prefix: str = "") -> Arrays:
    """The arrays whose names begin with `prefix`, named without it."""
    try:
        with safetensors.safe_open(path, "np") as file:
            keys = [key for key in list(file.keys()) if key.startswith(prefix)]
            return {key.removeprefix(prefix): file.get_tensor(key) for key in keys}
    except safetensors.SafetensorError as error:
        raise EncoderError(f"{path} is damaged. Delete it, and it is made again.") from error


def _verified(name: str) -> Path:
    folder = os.environ.get("BRUSHPRINT_ENCODER_DIR")
    path = Path(folder, name) if folder else _download(name)
    remedy = f"Put {name} from {REPOSITORY}, revision {REVISION}, there."
    if not path.is_file():
        raise EncoderError(f"BRUSHPRINT_ENCODER_DIR is {folder}, which has no {name}. {remedy}")
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != _SHA256[name]:
            raise EncoderError(f"{path} is damaged, or is another model's. {remedy}")
    return path


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    print(f"Preparing the encoder from {REPOSITORY}, {name}. This happens once.", file=sys.stderr)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:  # The hub's client passes on its HTTP library's own errors.
        raise EncoderError(
            f"The encoder is not in the cache, and fetching it from huggingface.co failed "
            f"({type(error).__name__}). Connect to the network once, or copy "
            f"{' and '.join(_SHA256)} from {REPOSITORY}, revision {REVISION}, into a folder "
            "and set BRUSHPRINT_ENCODER_DIR to it."
        ) from error
