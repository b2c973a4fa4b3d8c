"""The options of `serve` and its `BRUSHPRINT_*` environment variables, read once."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from brushprint.errors import BrushprintError
from brushprint.fetch.hosts import AllowedHosts
from brushprint.settings import whole_number
from service.origins import OwnNames

_SEPARATORS = re.compile(r"[\s,]+")
_COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)


@dataclass(frozen=True)
class Settings:
    keys: list[str] = field(repr=False)
    own_names: OwnNames
    allowed_hosts: AllowedHosts
    models: Path | None
    index: Path | None
    shares_files: bool
    """Whether those who may search may also have the indexed files."""
    built_in_models: list[str]
    """Empty for all of them."""
    default_model: str | None
    max_batch: int
    max_waiting: int
    scratch_bytes: int
    client_timeout: int
    shutdown_timeout: int
    work_timeout: int


def read_settings(
    host: str = "localhost",
    on_network: bool = False,
    models: Path | None = None,
    index: Path | None = None,
) -> Settings:
    server_names = _words(os.environ.get("BRUSHPRINT_SERVER_NAMES", ""))
    return Settings(
        keys=_keys(),
        own_names=OwnNames.of(server_names, host, on_network),
        allowed_hosts=AllowedHosts.parse(os.environ.get("BRUSHPRINT_ALLOWED_HOSTS", "")),
        models=models,
        index=index,
        shares_files=_is_on("BRUSHPRINT_SHARE_FILES"),
        built_in_models=_words(os.environ.get("BRUSHPRINT_BUILT_IN_MODELS", "")),
        default_model=os.environ.get("BRUSHPRINT_DEFAULT_MODEL") or None,
        max_batch=whole_number("BRUSHPRINT_MAX_BATCH", 1000),
        max_waiting=whole_number("BRUSHPRINT_MAX_WAITING", 64),
        scratch_bytes=whole_number("BRUSHPRINT_SCRATCH_BYTES", 16 << 30),
        client_timeout=whole_number("BRUSHPRINT_CLIENT_TIMEOUT", 60),
        shutdown_timeout=whole_number("BRUSHPRINT_SHUTDOWN_TIMEOUT", 120),
        work_timeout=whole_number("BRUSHPRINT_WORK_TIMEOUT", 600),
    )


def _is_on(name: str) -> bool:
    if (value := os.environ.get(name, "")) not in ("", "0", "1"):
        raise BrushprintError(f"{name} is {value!r}. Set it to 1, or unset it.")
    return value == "1"


def _words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def _keys() -> list[str]:
    listed = os.environ.get("BRUSHPRINT_API_KEYS")
    path = os.environ.get("BRUSHPRINT_API_KEYS_FILE")
    keys = _words(listed or "") + (_words(_COMMENT.sub("", _read_keys(path))) if path else [])
    # An empty secret is a mistake, and must not leave the service open.
    if not keys and (listed is not None or path is not None):
        raise BrushprintError(
            "BRUSHPRINT_API_KEYS or BRUSHPRINT_API_KEYS_FILE is set, but gives no key. "
            "Put a key there, or unset the variable."
        )
    if not all(key.isascii() and key.isprintable() for key in keys):
        raise BrushprintError(
            "An API key has characters that a header cannot carry. "
            "Use ASCII letters, digits and punctuation, saved as UTF-8."
        )
    return keys


def _read_keys(path: str) -> str:
    try:
        return Path(path).read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise BrushprintError(
            f"BRUSHPRINT_API_KEYS_FILE is {path}, which cannot be read: {error.strerror}."
        ) from error
