"""A real Dask scheduler and workers on loopback, in a working directory of their own."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distributed import Client

from scripts.live_service import wait_until

# The nanny would set the second, but a test must be able to kill a worker for good.
_ONE_THREAD = {"BRUSHPRINT_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@contextmanager
def running_cluster(folder, workers):
    """Yield the scheduler's address, and its process followed by the workers'."""
    with ExitStack() as stack:

        def start(*words):
            process = subprocess.Popen(
                [
                    sys.executable,
                    "-m",
                    "dask",
                    *map(str, words),
                    "--host",
                    "127.0.0.1",
                    "--no-dashboard",
                    "--dashboard-address",
                    "127.0.0.1:0",
                ],
                cwd=folder,
                env=os.environ
                | _ONE_THREAD
                | {
                    "BRUSHPRINT_CACHE": str(folder / "cache"),
                    "PYTHONPATH": str(Path(__file__).parents[1]),
                },
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        processes = [start("scheduler", "--port", 0, "--scheduler-file", file)]
        wait_until(lambda: file.exists() and file.read_text().endswith("}"), 120)
        address = json.loads(file.read_text())["address"]
        processes += [
            start("worker", address, "--no-nanny", "--nthreads", 1) for _ in range(workers)
        ]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        yield address, processes
