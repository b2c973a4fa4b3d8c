"""The artifact file: a line with the format version and a digest, then a safetensors payload."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from brushprint.errors import ModelError
from brushprint.files import write_atomically

FORMAT_VERSION = 1
SUFFIX = ".brushprint"
MAX_BYTES = 1 << 30
_FIRST_LINE = re.compile(rb"BRUSHPRINT (?P<version>[1-9]\d{0,5}) (?P<digest>[0-9a-f]{64})\n")
_CARD = "card.json"


@dataclass(frozen=True)
class Artifact:
    id: str
    """SHA-256 of the payload."""
    card: dict[str, Any]
    """Everything that is not an array. `method` says which model it is."""
    arrays: dict[str, NDArray[Any]]


def write_artifact(
    path: Path, card: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]
) -> Artifact:
    """Write the file atomically; the same card and arrays give the same bytes."""
    card_bytes = np.frombuffer(json.dumps(card, allow_nan=False).encode(), np.uint8)
    tensors = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    payload = safetensors.numpy.save({**tensors, _CARD: card_bytes})
    digest = hashlib.sha256(payload).hexdigest()
    write_atomically(path, f"BRUSHPRINT {FORMAT_VERSION} {digest}\n".encode() + payload)
    return read_artifact(path)


def read_artifact(path: Path) -> Artifact:
    try:
        with path.open("rb") as file:
            first_line = _FIRST_LINE.fullmatch(file.readline(100))
            if first_line is None:
                raise ModelError(
                    f"{path} is damaged, or is no Brushprint model. "
                    "Give a file that `brushprint train` wrote."
                )
            payload = file.read(min(path.stat().st_size, MAX_BYTES))
    except OSError as error:
        raise ModelError(f"The model {path} cannot be read: {error.strerror}.") from error
    if (version := int(first_line["version"])) > FORMAT_VERSION:
        raise ModelError(
            f"{path} has format version {version}, newer than the version {FORMAT_VERSION} "
            "that this release reads. Upgrade Brushprint."
        )
    digest = first_line["digest"].decode()
    if hashlib.sha256(payload).hexdigest() != digest:
        raise ModelError(f"{path} is damaged: its digest does not match. Copy or train it again.")
    try:
        arrays = safetensors.numpy.load(payload)
        return Artifact(digest, json.loads(arrays.pop(_CARD).tobytes()), arrays)
    except (safetensors.SafetensorError, KeyError, ValueError) as error:
        raise ModelError(f"{path} is damaged: {error}. Copy or train it again.") from error
