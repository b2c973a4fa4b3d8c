"""The first start, against a model hub on loopback that serves a tiny encoder."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import safetensors.numpy
from huggingface_hub import constants

from brushprint.errors import EncoderError
from brushprint.features.encoder import download, text, vision, weights
from brushprint.features.encoder.cache import cache_path, cached
from brushprint.features.encoder.descriptions import (
    DESCRIPTIONS,
    HEADER,
    IMAGE_TOWER,
    SIGLIP2_BASE,
    TEXT_TOWER,
    Description,
    Span,
)
from scripts.live_service import wait_until
from tests.brushprint.features import tiny_encoder as tiny
from tests.brushprint.features.tiny_encoder import TINY

FILE = "model.safetensors"


class Hub(ThreadingHTTPServer):
    """Each of `faults` changes one answer in turn; it is given the status and the body."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.asked, self.sent = files, [], [], 0
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.hanging = False
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_):
        """Clients hang up on purpose."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.asked.append((self.path, self.headers["Authorization"]))
        whole = hub.files[self.path.rpartition("/")[2]]
        span = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")
        status, body = (206, whole[int(span[1]) : int(span[2]) + 1]) if span else (200, whole)
        promised = len(body)
        if hub.faults:
            status, body = hub.faults.pop(0)(status, body)
        self.send_response(status)
        self.send_header("Content-Length", promised if status == 206 else len(body))
        self.send_header("ETag", hashlib.sha256(whole).hexdigest())
        self.send_header("X-Repo-Commit", TINY.revision)
        self.end_headers()
        if self.command == "GET":
            hub.sent += len(body)
            self.wfile.write(body)
        if hub.hanging:
            self.rfile.read()

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def sound(status, body):
    return status, body


def cut(length):
    return lambda status, body: (status, body[:length])


def flipped(status, body):
    return status, body[:-1] + bytes([body[-1] ^ 1])


@pytest.fixture(scope="module")
def published():
    """The arrays, the files that hold them, and a description of those."""
    arrays = tiny.tiny_weights()
    content = safetensors.numpy.save(arrays)
    data = 8 + int.from_bytes(content[:8], "little")
    header = json.loads(content[8:data])
    middle = data + min(it["data_offsets"][0] for key, it in header.items() if IMAGE_TOWER in key)
    places = {HEADER: (0, data), TEXT_TOWER: (data, middle), IMAGE_TOWER: (middle, len(content))}
    spans = {
        name: Span(FILE, start, stop, hashlib.sha256(content[start:stop]).hexdigest())
        for name, (start, stop) in places.items()
    }
    checkpoints = {FILE: hashlib.sha256(content).hexdigest()}
    sizes = (tiny.SIDE, tiny.PATCH, tiny.WIDTH, tiny.HEADS, tiny.DEPTH)
    files = {FILE: content, "tokenizer.model": weights.tokenizer_file(SIGLIP2_BASE).read_bytes()}
    return arrays, files, Description(*sizes, checkpoints, spans)


@pytest.fixture
def hub(published, tmp_path, monkeypatch):
    _, files, description = published
    monkeypatch.setitem(DESCRIPTIONS, TINY, description)
    monkeypatch.setenv("BRUSHPRINT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("BRUSHPRINT_ENCODER_DIR", raising=False)
    monkeypatch.setattr(download, "_RETRIES", 0)
    with Hub(files) as server:
        # The hub's client read its variables when it was imported.
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", constants.DEFAULT_ETAG_TIMEOUT)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield server
        server.shutdown()
    vision._checked_encoder.cache_clear()


@pytest.fixture
def fetch(hub, published):
    """Get the image tower, and check it against what was published."""

    def tower():
        arrays = weights.published_arrays(TINY, IMAGE_TOWER)
        expected = {name: it for name, it in published[0].items() if IMAGE_TOWER in name}
        np.testing.assert_equal({IMAGE_TOWER + name: it for name, it in arrays.items()}, expected)

    return tower


def size_of(*parts):
    return sum(it.stop - it.start for it in map(TINY.description.spans.get, parts))


def kept():
    """The cache's files, but for the header and the locks."""
    files = (it for it in cache_path(TINY, "").rglob("*") if it.stat().st_size > size_of(HEADER))
    return {re.sub(r"-\w{16}", "", file.name) for file in files}


@pytest.mark.parametrize(("cosine", "more"), [(0, {"vision.compiled"}), (2, set())])
def test_a_first_verdict_fetches_one_tower_once_and_keeps_what_it_uses(
    hub, monkeypatch, tmp_path, cosine, more
):
    """No cosine reaches 2, as on a processor that computes int8 inexactly."""
    monkeypatch.setattr(vision, "MIN_REFERENCE_COSINE", cosine)
    for _ in range(2):
        vision._checked_encoder.cache_clear()
        vision.image_encoder(TINY).warm_up()
        assert hub.sent == size_of(HEADER, IMAGE_TOWER)
        assert kept() == {"vision.safetensors", *more}
    assert not (tmp_path / "hub").exists()


def test_the_text_tower_is_fetched_once_and_its_damage_is_named(hub):
    assert text.TextEncoder(TINY).embed("a harbour").shape == (tiny.WIDTH,)
    assert hub.sent == size_of(HEADER, TEXT_TOWER) + len(hub.files["tokenizer.model"])
    assert kept() == {"text-fp32.safetensors", "words.npy", "tokenizer.model"}
    for name in ("tokenizer.model", "words.npy", "text-fp32.safetensors"):
        os.truncate(cache_path(TINY, name), 1000)
        with pytest.raises(EncoderError, match=f"{name} is damaged"):
            text.TextEncoder(TINY)


def test_broken_connections_cost_no_byte_twice(hub, fetch):
    hub.faults = [cut(100), sound, *[cut(70_000)] * 5, cut(0)]
    with pytest.raises(EncoderError, match="the connection failed"):
        fetch()
    fetch()
    assert hub.sent == size_of(HEADER, IMAGE_TOWER)


def test_damage_is_fetched_again_and_never_kept(hub, fetch):
    hub.faults = [sound, flipped, flipped]
    with pytest.raises(EncoderError, match="damaged, twice"):
        fetch()
    assert kept() == set()
    hub.faults = [flipped]
    fetch()


def test_a_proxys_login_page_is_not_taken_for_weights(hub, fetch):
    hub.faults = [lambda *_: (200, b"<html>Sign in</html>")] * 2
    with pytest.raises(EncoderError, match="too short"):
        fetch()
    fetch()


def test_a_mirror_may_ignore_ranges(hub, fetch):
    hub.faults = [lambda *_: (200, hub.files[FILE])] * 2
    fetch()


def test_a_refusal_and_offline_mode_are_named(hub, fetch, monkeypatch):
    hub.faults = [lambda *_: (403, b"No.")]
    with pytest.raises(EncoderError, match=r"status 403.*BRUSHPRINT_ENCODER_DIR"):
        fetch()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(EncoderError, match="offline mode is on"):
        fetch()
    assert len(hub.asked) == 1


def test_a_checkpoint_in_the_hubs_cache_is_used_unless_it_is_damaged(hub, fetch, tmp_path):
    stored = tmp_path / "hub/models--example--tiny/snapshots" / TINY.revision / FILE
    stored.parent.mkdir(parents=True)
    stored.write_bytes(hub.files[FILE])
    fetch()
    assert hub.asked == []
    stored.write_bytes(b"torn")
    fetch()
    assert stored.read_bytes() == b"torn"


def test_an_encoder_without_spans_is_fetched_whole(hub, fetch, monkeypatch):
    monkeypatch.setitem(DESCRIPTIONS, TINY, replace(TINY.description, spans={}))
    fetch()
    assert hub.sent == len(hub.files[FILE])


def test_workers_that_start_together_fetch_and_convert_once(hub):
    conversions = []

    def convert():
        conversions.append(weights.published_arrays(TINY, IMAGE_TOWER))
        return conversions[-1]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: weights.cached_arrays(TINY, "tower", convert), range(4)))
    assert (len(conversions), hub.sent) == (1, size_of(HEADER, IMAGE_TOWER))


def test_what_a_killed_conversion_left_is_cleared(hub):
    (left := cache_path(TINY, "tower.unfinished")).mkdir(parents=True)
    (left / "half").write_bytes(b"half")
    assert cached(TINY, "tower", lambda path: path.write_text("whole")).read_text() == "whole"
    assert not left.exists()


def test_the_hubs_variables_apply_and_a_killed_download_goes_on(hub, fetch):
    span = TINY.description.spans[IMAGE_TOWER]
    code = f"""
from brushprint.features.encoder.descriptions import Encoder, Span
from brushprint.features.encoder.download import downloaded
downloaded({TINY!r}, {span!r}).__enter__()"""
    hub.faults, hub.hanging = [cut(200_000)], True
    route = {"HF_ENDPOINT": f"{hub.url}/mirror", "http_proxy": hub.url, "no_proxy": ""}
    environment = os.environ | route | {"HF_HUB_OFFLINE": "0", "HF_TOKEN": "sesame"}
    with subprocess.Popen([sys.executable, "-c", code], env=environment) as process:
        try:
            wait_until(lambda: cache_path(TINY, "").exists() and kept())
        finally:
            process.kill()
    # Only a proxy is asked for a whole URL.
    url = f"{hub.url}/mirror/{TINY.repository}/resolve/{TINY.revision}/{FILE}"
    assert hub.asked == [(url, "Bearer sesame")]
    hub.hanging, hub.sent = False, 0
    fetch()
    assert hub.sent < size_of(IMAGE_TOWER)
