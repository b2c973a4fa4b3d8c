"""A pool of OpenVINO inference requests, which shares the cores among one graph's calls."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from brushprint import settings
from brushprint.arrays import Matrix

_CROWD_SECONDS = 0.5


class RequestPool:
    """A lone call gets every core. While calls overlap, each gets one, which wastes none.

    `compile_for(streams)` gives the compiled graph. Both ways compute the same bits.
    """

    def __init__(self, compile_for: Callable[[int], Any]) -> None:
        self._compile_for = compile_for
        self._cores = settings.threads()
        self._requests: dict[int, queue.SimpleQueue[Any]] = {}
        self._counting, self._compiling = threading.Lock(), threading.Lock()
        self._calls, self._crowded_until = 0, 0.0

    def warm_up(self) -> None:
        self._idle_requests(streams=1)

    def run(self, inputs: Matrix) -> tuple[Matrix, ...]:
        with self._counting:
            self._calls += 1
            if self._calls > 1:
                self._crowded_until = time.monotonic() + _CROWD_SECONDS
            streams = self._cores if time.monotonic() < self._crowded_until else 1
        try:
            idle = self._idle_requests(streams)
            request = idle.get()
            try:
                return tuple(request.infer(inputs).values())
            finally:
                idle.put(request)
        finally:
            with self._counting:
                self._calls -= 1

    def _idle_requests(self, streams: int) -> queue.SimpleQueue[Any]:
        if streams not in self._requests:
            with self._compiling:
                if streams not in self._requests:
                    compiled, idle = self._compile_for(streams), queue.SimpleQueue[Any]()
                    for _ in range(streams):
                        idle.put(compiled.create_infer_request())
                    self._requests[streams] = idle
        return self._requests[streams]
