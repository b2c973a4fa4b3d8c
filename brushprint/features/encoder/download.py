"""Fetching one span of a published file from the model hub, in as many goes as it takes.

The hub's own client makes the requests, so its endpoint, token, proxies and offline mode apply.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from brushprint.errors import EncoderError
from brushprint.features.encoder.cache import cache_path, locked
from brushprint.features.encoder.descriptions import TOKENIZER, Encoder, Span
from brushprint.files import sha256_of

_RETRIES = 3
"""Of a request that brings nothing, after 1, 2 and 4 seconds."""
_ANNOUNCED_BYTES = 10_000_000
_log = logging.getLogger(__name__)


@contextmanager
def downloaded(encoder: Encoder, span: Span) -> Iterator[Path]:
    """A file of the span's bytes, checked against its digest. It stays until `discard`."""
    path = _path(encoder, span)
    with locked(path):
        # The bytes of an earlier go may have been the bad ones, so there is a second try.
        for _ in range(2):
            _complete(encoder, span, path)
            if sha256_of(path) == span.sha256:
                yield path
                return
            path.unlink()
    raise fetch_failure(encoder, "what arrived was damaged, twice")


def discard(encoder: Encoder, span: Span) -> None:
    """Delete the download, unless another process is at work on it."""
    path = _path(encoder, span)
    if path.exists():
        with suppress(OSError), FileLock(f"{path}.lock", timeout=0):
            path.unlink()


def fetch_failure(encoder: Encoder, cause: str) -> EncoderError:
    files = " and ".join([*encoder.description.checkpoints, TOKENIZER.file])
    return EncoderError(
        f"The encoder is not in the cache, and fetching it from the Hugging Face Hub failed: "
        f"{cause}. Check the network, HF_ENDPOINT and HF_HUB_OFFLINE, and try again; a download "
        f"goes on where it stopped. Or copy {files} from {encoder.repository}, revision "
        f"{encoder.revision}, into FOLDER/{encoder.repository}/ and set "
        "BRUSHPRINT_ENCODER_DIR to FOLDER."
    )


def cause_of(error: Exception) -> str:
    """Without the error's own words, which quote a signed URL."""
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

    if isinstance(error, HfHubHTTPError):
        return f"it answered with status {error.response.status_code}"
    if isinstance(error, OfflineModeIsEnabled):
        return "offline mode is on"
    return f"the connection failed ({type(error).__name__})"


def _path(encoder: Encoder, span: Span) -> Path:
    return cache_path(encoder, f"{span.sha256[:16]}.download")


def _complete(encoder: Encoder, span: Span, path: Path) -> None:
    """Append what the file lacks. A broken connection is made again if it brought anything."""
    size = span.stop - span.start
    with path.open("ab") as file:
        if (held := file.tell()) >= size:
            return
        is_long = size > _ANNOUNCED_BYTES
        if is_long:
            megabytes = round((size - held) / 1e6)
            _log.warning("Fetching %d MB of %s. This happens once.", megabytes, encoder.repository)
        hidden = None if is_long else True  # None hides it from all but a terminal.
        with tqdm(total=size, initial=held, unit="B", unit_scale=True, disable=hidden) as progress:
            while (held := file.tell()) < size:
                try:
                    for chunk in _received(encoder, span.file, span.start + held, span.stop):
                        progress.update(file.write(chunk))
                except EncoderError:
                    if file.tell() == held:
                        raise


def _received(encoder: Encoder, name: str, start: int, stop: int) -> Iterator[bytes]:
    """The bytes from `start` to `stop` of a published file, as they come."""
    from huggingface_hub import constants, hf_hub_url
    from huggingface_hub.utils import (  # type: ignore[attr-defined]
        get_token_to_send,
        hf_raise_for_status,
        http_stream_backoff,
    )

    url = hf_hub_url(encoder.repository, name, revision=encoder.revision)
    # A range would otherwise be one of the compressed file.
    headers = {"Range": f"bytes={start}-{stop - 1}", "Accept-Encoding": "identity"}
    # Not `build_hf_headers`, which also reports on the programs that run here.
    if token := get_token_to_send(None):
        headers["Authorization"] = f"Bearer {token}"
    try:
        with http_stream_backoff(
            "GET",
            url,
            headers=headers,
            timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT,
            max_retries=_RETRIES,
        ) as response:
            hf_raise_for_status(response)
            # A mirror may ignore the range, and send the whole file.
            place = start if response.status_code == 206 else 0
            for chunk in response.iter_bytes():
                yield chunk[max(start - place, 0) : stop - place]
                if (place := place + len(chunk)) >= stop:
                    return
    except Exception as error:  # The hub's client passes on its HTTP library's own errors.
        raise fetch_failure(encoder, cause_of(error)) from error
    raise fetch_failure(encoder, "its answer was too short")
