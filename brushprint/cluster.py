"""joblib's work on a Dask cluster."""

import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any

import joblib
from distributed import Client, Future, KilledWorker
from joblib.parallel import AutoBatchingMixin, BatchedCalls, ParallelBackendBase

from brushprint.errors import BrushprintError

_WAIT_SECONDS = 30


class _Backend(AutoBatchingMixin, ParallelBackendBase):  # type: ignore[misc]
    """Stands in for joblib's own Dask backend, which waits for ever once a task is lost.

    That one also keeps large arguments on a single worker, where they die with it, and runs
    everything here if the cluster has one core.
    """

    supports_retrieve_callback = True

    def __init__(self, client: Client) -> None:
        super().__init__(nesting_level=0)
        self._client = client
        self._sent: tuple[object, Future] | None = None

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(2, int(sum(self._client.nthreads().values())))

    def get_nested_backend(self) -> tuple[Any, int]:
        return joblib.parallel.SequentialBackend(nesting_level=1), 1

    def submit(self, func: BatchedCalls, callback: Callable[[Future], None]) -> Future:
        # The work may hold a model, so it is sent once: as a task, which outlives any worker.
        work = func.items[0][0]
        if self._sent is None or self._sent[0] is not work:
            self._sent = work, self._client.submit(pickle.loads, pickle.dumps(work), pure=False)
        batch = partial(_run_batch, [arguments for _, arguments, _ in func.items])
        future = self._client.submit(batch, self._sent[1], pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future) -> Any:
        try:
            return future.result()
        except (CancelledError, KilledWorker) as error:
            raise BrushprintError(
                f"The cluster lost part of the work ({error}). "
                "Check the scheduler's and the workers' logs, and run the command again."
            ) from error


def _run_batch(calls: list[tuple[object, ...]], work: Callable[..., object]) -> list[object]:
    return [work(*arguments) for arguments in calls]


@contextmanager
def connect(scheduler: str) -> Iterator[None]:
    try:
        client = Client(scheduler, timeout=_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BrushprintError(
            f"No Dask scheduler answers at {scheduler} ({error}). "
            "Give the address that `dask scheduler` printed, such as tcp://10.0.0.5:8786."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError as error:
            raise BrushprintError(
                f"The cluster has no worker. Start one with: dask worker {scheduler}"
            ) from error
        with joblib.parallel_config(backend=_Backend(client)), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # a model, once
            yield
