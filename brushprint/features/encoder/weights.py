"""Where the pretrained weights come from: a named folder, the hub's cache, or a download."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from brushprint.errors import EncoderError
from brushprint.features.encoder import download
from brushprint.features.encoder.cache import cached, naming_damage
from brushprint.features.encoder.descriptions import HEADER, TOKENIZER, Encoder
from brushprint.files import sha256_of

type Arrays = dict[str, NDArray[Any]]


def cached_arrays(encoder: Encoder, name: str, make: Callable[[], Arrays]) -> Path:
    """The cache's file of the arrays that `make` gives on first use."""
    return cached(encoder, name, lambda target: target.write_bytes(safetensors.numpy.save(make())))


def read_arrays(path: Path, prefix: str = "") -> Arrays:
    """The arrays whose names begin with `prefix`, named without it."""
    return _read(path, prefix, lambda _: True)


def published_arrays(
    encoder: Encoder, tower: str, wanted: Callable[[str], bool] = lambda _: True
) -> Arrays:
    """Those of a tower's published weights that are wanted, named without the tower."""
    arrays: Arrays = {}
    for name, digest in encoder.description.checkpoints.items():
        path = _file_at_hand(encoder, name, digest)
        if path is None and encoder.description.spans:
            return _downloaded_arrays(encoder, tower, wanted)
        arrays |= _read(path or _whole_download(encoder, name, digest), tower, wanted)
    return arrays


def discard_download(encoder: Encoder, tower: str) -> None:
    """For when all that is made from the tower's published weights is in the cache."""
    if span := encoder.description.spans.get(tower):
        download.discard(encoder, span)


def tokenizer_file(encoder: Encoder) -> Path:
    def write(target: Path) -> None:
        if path := _file_at_hand(encoder, TOKENIZER.file, TOKENIZER.sha256):
            shutil.copyfile(path, target)
        else:
            with download.downloaded(encoder, TOKENIZER) as path:
                path.replace(target)

    return cached(encoder, TOKENIZER.file, write)


def _read(path: Path, prefix: str, wanted: Callable[[str], bool]) -> Arrays:
    with (
        naming_damage(path, safetensors.SafetensorError),
        safetensors.safe_open(path, "np") as file,
    ):
        names = [key.removeprefix(prefix) for key in list(file.keys()) if key.startswith(prefix)]
        return {name: file.get_tensor(prefix + name) for name in names if wanted(name)}


def _downloaded_arrays(encoder: Encoder, tower: str, wanted: Callable[[str], bool]) -> Arrays:
    """A safetensors file is 8 bytes, a JSON header, and the data that its offsets point into."""
    header, span = (encoder.description.spans[name] for name in (HEADER, tower))
    with download.downloaded(encoder, header) as path:
        entries = json.loads(path.read_bytes()[8:])
    arrays: Arrays = {}
    with download.downloaded(encoder, span) as path:
        for key, entry in entries.items():
            if key.startswith(tower) and wanted(name := key.removeprefix(tower)):
                start, stop = entry["data_offsets"]
                offset = header.stop + start - span.start
                content = np.fromfile(path, np.uint8, stop - start, offset=offset)
                arrays[name] = content.view("<f4").reshape(entry["shape"])
    return arrays


def _file_at_hand(encoder: Encoder, name: str, digest: str) -> Path | None:
    """One of the encoder's files, whole and checked, if this machine has it already."""
    if folder := os.environ.get("BRUSHPRINT_ENCODER_DIR"):
        return _in_named_folder(encoder, Path(folder), name, digest)
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(encoder.repository, name, revision=encoder.revision)
    # The hub's cache is other programs' too, so a damaged file there is only passed over.
    return Path(found) if isinstance(found, str) and sha256_of(Path(found)) == digest else None


def _in_named_folder(encoder: Encoder, folder: Path, name: str, digest: str) -> Path:
    own = folder / encoder.repository  # All encoders' files have the same names.
    path = (own if own.is_dir() else folder) / name
    remedy = f"Put {name} from {encoder.repository}, revision {encoder.revision}, in {own}."
    if not path.is_file():
        raise EncoderError(f"BRUSHPRINT_ENCODER_DIR is {folder}, which has no {name}. {remedy}")
    if sha256_of(path) != digest:
        raise EncoderError(f"{path} is damaged, or is another model's. {remedy}")
    return path


def _whole_download(encoder: Encoder, name: str, digest: str) -> Path:
    """For an encoder whose description does not say where its towers lie."""
    from huggingface_hub import hf_hub_download

    try:
        path = Path(hf_hub_download(encoder.repository, name, revision=encoder.revision))
    except Exception as error:  # The hub's client passes on its HTTP library's own errors.
        raise download.fetch_failure(encoder, download.cause_of(error)) from error
    if sha256_of(path) != digest:
        raise EncoderError(f"{path.resolve()} is damaged. Delete it, and it is fetched again.")
    return path
