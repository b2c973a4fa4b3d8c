"""First come, first served: one picture a core, within a budget of memory."""

import contextvars
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

from werkzeug.exceptions import ServiceUnavailable

from brushprint.errors import PictureTooLargeError
from service import metrics

RETRY_SECONDS = 2


class WorkQueue:
    def __init__(self, cores: int, memory: int, max_waiting: int) -> None:
        self._cores, self._memory, self._max_jobs = cores, memory, cores + max_waiting
        # The same few threads do all heavy work, so the decoders' and the encoder's
        # per-thread buffers do not multiply with the connections.
        self._pool = ThreadPoolExecutor(cores, thread_name_prefix="work")
        self._changed = threading.Condition()
        self._next_for_memory = threading.Lock()
        self._jobs = 0
        self._reserved = 0
        self._running_since: dict[int, float] = {}

    def require_room(self) -> None:
        if self._jobs >= self._max_jobs:
            raise ServiceUnavailable(
                f"The service is busy with {self._jobs} pictures. "
                f"Try again in {RETRY_SECONDS} seconds, or send fewer at once.",
                retry_after=RETRY_SECONDS,
            )

    def run[T](self, job: Callable[[], T]) -> T:
        """Wait for a turn and do the job, or raise 503 if too many are waiting."""
        with self._changed:
            self.require_room()
            future = self._submit(job)
        return future.result()

    def run_all[T](self, jobs: Iterable[Callable[[], T]]) -> list[T]:
        """Do a batch, queueing only a few jobs at a time so that other requests get their turns."""
        self.require_room()
        futures: list[Future[T]] = []
        for job in jobs:
            if len(futures) > self._cores:
                wait([futures[-self._cores - 1]])
            futures.append(self._submit(job))
        wait(futures)
        return [future.result() for future in futures]

    @contextmanager
    def reserving(self, size: int) -> Iterator[None]:
        """Within a job, wait until `size` bytes are free, and hold them."""
        if size > self._memory:
            raise PictureTooLargeError(
                f"Decoding this picture takes about {size >> 20:,} MiB, and this service has "
                f"{self._memory >> 20:,} MiB for it. Send a smaller copy or a tiled TIFF, "
                "or give the service more memory."
            )
        # Waiting in line keeps a stream of small pictures from starving a large one.
        with self._next_for_memory, self._changed:
            self._changed.wait_for(lambda: self._reserved + size <= self._memory)
            self._reserved += size
        try:
            yield
        finally:
            with self._changed:
                self._reserved -= size
                self._changed.notify_all()

    def longest_running(self) -> float:
        """Seconds for which the oldest job has been running."""
        with self._changed:
            now = time.monotonic()
            return now - min(self._running_since.values(), default=now)

    def _submit[T](self, job: Callable[[], T]) -> Future[T]:
        with self._changed:
            self._jobs += 1
        metrics.JOBS.inc()
        context = contextvars.copy_context()
        return self._pool.submit(context.run, self._work, job, time.monotonic())

    def _work[T](self, job: Callable[[], T], queued_at: float) -> T:
        thread, now = threading.get_ident(), time.monotonic()
        metrics.STAGE_SECONDS.labels("queue").observe(now - queued_at)
        with self._changed:
            self._running_since[thread] = now
        try:
            return job()
        finally:
            metrics.JOBS.dec()
            with self._changed:
                del self._running_since[thread]
                self._jobs -= 1
