"""A real `brushprint serve` on a free loopback port, for tests, drills and benchmarks."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
import psutil
from prometheus_client.parser import text_string_to_metric_families

SERVE = (sys.executable, "-m", "brushprint", "serve")
_START_SECONDS = 900  # A first start downloads and converts the encoder.


def wait_until[T](condition: Callable[[], T | None], seconds: float = 30) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s.")
        time.sleep(0.05)
    return result


@dataclass(frozen=True)
class LiveService:
    url: str
    client: httpx2.Client
    process: subprocess.Popen[bytes]
    log_file: Path
    scratch: Path
    """Its TMPDIR."""

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()

    def resident_bytes(self) -> int:
        """Over all its processes, mapped files included."""
        total = 0
        for process in [psutil.Process(self.process.pid), *self.workers()]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total

    def cpu_seconds(self) -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in self.workers())

    def upload_sizes(self) -> list[int]:
        """Uploads have no name, so they show only among the workers' open files."""
        sizes = []
        for worker in self.workers():
            for link in Path(f"/proc/{worker.pid}/fd").glob("*"):
                with suppress(OSError):
                    if link.readlink().parent == self.scratch:
                        sizes.append(link.stat().st_size)
        return sizes

    def held_uploads(self) -> int:
        return len(self.upload_sizes())

    def log(self) -> list[dict[str, Any]]:
        lines = self.log_file.read_text().splitlines()
        return [json.loads(line) for line in lines if line.startswith("{")]

    def metric(self, name: str, **labels: str) -> float:
        """The sum of the samples that have this name and these labels."""
        return sum(
            sample.value
            for family in text_string_to_metric_families(self.client.get("/metrics").text)
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )


@contextmanager
def running_service(
    *options: object, launcher: Sequence[str] = (), **environment: str
) -> Iterator[LiveService]:
    """Start `brushprint serve OPTIONS`, wait for all its workers, and stop it afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        log_file, scratch = Path(folder, "log"), Path(folder, "scratch")
        scratch.mkdir()
        with log_file.open("wb") as log:
            process = subprocess.Popen(
                [*launcher, *SERVE, "--port", "0", *map(str, options)],
                env={**os.environ, "TMPDIR": str(scratch), **environment},
                stderr=log,
            )
        try:
            url = wait_until(lambda: _address_when_ready(process, log_file), _START_SECONDS)
            unlimited = httpx2.Limits(max_connections=None)
            with httpx2.Client(
                base_url=url, timeout=120, limits=unlimited, trust_env=False
            ) as client:
                yield LiveService(url, client, process, log_file, scratch)
        finally:
            process.terminate()
            process.wait()


def _address_when_ready(process: subprocess.Popen[bytes], log_file: Path) -> str | None:
    stopped, log = process.poll() is not None, log_file.read_text()
    if stopped:
        raise RuntimeError(f"The service stopped with status {process.returncode}:\n{log}")
    ready: list[str] = re.findall(r"Ready at (http://[^\"]+)", log)
    return ready[0] if ready and len(ready) == log.count("Booting worker") else None
