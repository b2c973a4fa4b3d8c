"""The gunicorn master. It loads no model: the encoder's threads would not survive a fork."""

import itertools
import os
import resource
import shutil
import socket
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from service.capacity import Capacity
from service.environment import share_metrics
from service.logs import log_as_json
from service.settings import Settings
from service.startup import start
from service.worker import Worker

if TYPE_CHECKING:
    from flask import Flask

CONNECTIONS = 1000
"""Each gets a thread of its own, so a slow client or a full queue never delays a probe."""
_SHARED_MEMORY = "/dev/shm"


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, settings: Settings, capacity: Capacity) -> None:
        self.settings, self.capacity = settings, capacity
        self._descriptor = listener.detach()
        # Metrics are memory-mapped, and a write to a mapped file on a full disk kills the process.
        in_memory = _SHARED_MEMORY if os.access(_SHARED_MEMORY, os.W_OK) else None
        self.metrics_folder = Path(tempfile.mkdtemp(prefix="brushprint-metrics-", dir=in_memory))
        self.kept_models = (
            Path(tempfile.mkdtemp(prefix="brushprint-models-")) if settings.models else None
        )
        self.seat = 0
        log_as_json(secrets=settings.keys)
        _allow_many_files()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": self.capacity.workers,
            "worker_class": Worker,
            "threads": CONNECTIONS,
            "worker_connections": 2 * CONNECTIONS,
            "worker_tmp_dir": str(self.metrics_folder),
            "keepalive": 75,  # Longer than a load balancer's usual 60, so that it hangs up first.
            # For a decoder that is stuck while it holds Python's lock; `Worker` sees to the rest.
            "timeout": max(30, self.settings.work_timeout),
            "graceful_timeout": self.settings.shutdown_timeout,
            "logger_class": "service.logs.GunicornLogger",
            "control_socket_disable": True,
            "pre_fork": self._take_seat,
            "child_exit": self._leave_seat,
            "on_exit": self._clean_up,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        share_metrics(self.metrics_folder, self.seat)
        return start(self.settings, self.capacity, self.kept_models)

    def _take_seat(self, arbiter: Arbiter, worker: Worker) -> None:
        """A new worker takes over a dead one's number, and so its metrics files."""
        taken = {other.seat for other in arbiter.WORKERS.values()}
        self.seat = worker.seat = next(seat for seat in itertools.count() if seat not in taken)

    def _leave_seat(self, _: Arbiter, worker: Worker) -> None:
        from prometheus_client.multiprocess import mark_process_dead

        mark_process_dead(worker.seat, self.metrics_folder)  # type: ignore[no-untyped-call]

    def _clean_up(self, _: Arbiter) -> None:
        for folder in filter(None, (self.metrics_folder, self.kept_models)):
            shutil.rmtree(folder, ignore_errors=True)


def _allow_many_files() -> None:
    """Every connection and every picture of a batch is an open file; 1,024 is a common limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
