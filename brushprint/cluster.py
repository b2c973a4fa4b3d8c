"""Work on a Dask cluster."""

import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError
from distributed.comm import CommClosedError

from brushprint.errors import BrushprintError

_WAIT_SECONDS = 30
_TASKS_PER_THREAD = 16
"""Enough that one slow picture leaves no worker idle, and few enough to bound the memory."""


@dataclass(frozen=True)
class Cluster:
    client: Client

    def map_in_order[Item, Result](
        self, work: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[Result]:
        pending: deque[Future] = deque()
        with _naming_losses():
            window, sent = _TASKS_PER_THREAD * self.threads(), self._send(work)
            for item in items:
                pending.append(self._submit(sent, item))
                if len(pending) >= window:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    def function[Item, Result](self, work: Callable[[Item], Result]) -> Callable[[Item], Result]:
        """Like `work`, but done by a worker while the calling thread waits."""
        with _naming_losses():
            sent = self._send(work)

        def call(item: Item) -> Result:
            with _naming_losses():
                result: Result = self._submit(sent, item).result()
            return result

        return call

    def threads(self) -> int:
        with _naming_losses():
            return max(1, int(sum(self.client.nthreads().values())))

    def _send(self, work: object) -> Future:
        """The work may hold a model, so it is sent once: as a task, which outlives any worker."""
        return self.client.submit(pickle.loads, pickle.dumps(work), pure=False)

    def _submit(self, sent: Future, item: object) -> Future:
        # Inside a partial, Dask cannot take an item for a key or a task of its own.
        return self.client.submit(partial(_apply, item), sent, pure=False)


@contextmanager
def _naming_losses() -> Iterator[None]:
    try:
        yield
    except (CancelledError, ClosedClientError, KilledWorker, OSError) as error:
        if isinstance(error, OSError) and not _is_lost_connection(error):
            raise  # The work's own.
        raise BrushprintError(
            f"The cluster lost part of the work ({error}). "
            "Check the scheduler's and the workers' logs, and run the command again."
        ) from error


def _is_lost_connection(error: OSError) -> bool:
    """When Dask gives up connecting again, it raises a plain `OSError` from its own error."""
    return isinstance(error, CommClosedError) or isinstance(error.__cause__, CommClosedError)


def _apply[Item, Result](item: Item, work: Callable[[Item], Result]) -> Result:
    return work(item)


@contextmanager
def connect(scheduler: str) -> Iterator[Cluster]:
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
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # a model, once
            yield Cluster(client)
