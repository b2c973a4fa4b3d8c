"""The default verdict over HTTP, alone and under load, and the time to start."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from benchmarks.pictures import jpeg, painting
from benchmarks.timing import Comparison, command, median_seconds, seconds
from brushprint import settings
from scripts.live_service import running_service

CLIENTS = 8


def post(client, body):
    client.post("/v1/score", content=body).raise_for_status()


def latency():
    from benchmarks.baseline import embed

    with running_service() as service:
        for megapixels in (1, 12):
            body = jpeg(painting(megapixels))
            ours, theirs = median_seconds(
                partial(post, service.client, body), partial(embed, body), repeats=9, rest=0.1
            )
            work = f"default verdict over HTTP, {megapixels} megapixels"
            yield Comparison(work, ours, "Pillow and PyTorch, in process", theirs, at_least=4)


def under_load(client, body, requests):
    """Seconds for each picture, and each request's wait."""
    with ThreadPoolExecutor(CLIENTS) as pool:

        def waits(count):
            return list(pool.map(seconds, [partial(post, client, body)] * count))

        waits(2 * CLIENTS)
        start = time.perf_counter()
        timed = waits(requests)
        return (time.perf_counter() - start) / requests, timed


def throughput():
    from benchmarks.baseline import running_baseline

    body = jpeg(painting(1))
    with running_service() as service:
        ours, waits = under_load(service.client, body, 96)
    with running_baseline(settings.threads()) as client:
        theirs, _ = under_load(client, body, 32)
    work = f"{CLIENTS} clients, 1 megapixel"
    yield Comparison(f"{work}: a picture", ours, "the same under gunicorn", theirs, at_least=4)
    median, tail = np.quantile(waits, [0.5, 0.99])
    yield Comparison(f"{work}: p99", tail, "the median", median, within=2)


def start():
    bare = partial(subprocess.run, [sys.executable, "-c", "pass"], check=True)
    usage, floor = median_seconds(partial(command, "--help"), bare, repeats=21)
    yield Comparison("`brushprint --help`", usage, "`python -c pass`", floor, within=5)

    with tempfile.NamedTemporaryFile(suffix=".jpg") as file:
        file.write(jpeg(painting(1)))
        file.flush()
        (warm,) = median_seconds(partial(command, "score", file.name), repeats=5)
    yield Comparison("`brushprint score`, one picture, warm", warm, "one second", 1, within=1)

    def until_ready():
        began = time.perf_counter()
        with running_service():
            return time.perf_counter() - began

    ready = np.median([until_ready() for _ in range(5)])
    yield Comparison("warm start to ready", ready, "`python -c pass`", floor, within=100)
