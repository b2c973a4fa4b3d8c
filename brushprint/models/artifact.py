"""The artifact file: a line with the format version and a digest, then a safetensors payload."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from brushprint.errors import ModelError
from brushprint.files import write_atomically
from brushprint.models.migrations import MIGRATIONS

FORMAT_VERSION = 2
SUFFIX = ".brushprint"
MAX_BYTES = 1 << 30
_FIRST_LINE = re.compile(rb"BRUSHPRINT (?P<version>[1-9]\d{0,5}) (?P<digest>[0-9a-f]{64})\n")
_CARD = "card.json"


@dataclass(frozen=True)
class Artifact:
    id: str
    """SHA-256 of the payload."""
    card: dict[str, Any]
    """The card's JSON, in the current format whichever the file has."""
    arrays: dict[str, NDArray[Any]]

    @property
    def method(self) -> str:
        return str(self.card["method"])

    def card_as[Typed](self, card_type: type[Typed]) -> Typed:
        """The card as a dataclass; `ValueError` if it does not fit."""
        return msgspec.convert(self.card, card_type)


def write_artifact(path: Path, card: object, arrays: Mapping[str, NDArray[Any]]) -> Artifact:
    """Write the file atomically; the same card and arrays give the same bytes."""
    text = json.dumps(msgspec.to_builtins(card), allow_nan=False)
    card_bytes = np.frombuffer(text.encode(), np.uint8)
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
        card = json.loads(arrays.pop(_CARD).tobytes())
        for older in range(version, FORMAT_VERSION):
            MIGRATIONS[older](card, arrays)
        return Artifact(digest, card, arrays)
    except (safetensors.SafetensorError, KeyError, ValueError) as error:
        raise ModelError(f"{path} is damaged: {error}. Copy or train it again.") from error
