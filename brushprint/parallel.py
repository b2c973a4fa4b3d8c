"""One way to spread work: over this machine's cores, or over a Dask cluster."""

import argparse
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tqdm import tqdm

from brushprint import settings
from brushprint.blas import one_thread_in_every_blas
from brushprint.errors import BrushprintError

if TYPE_CHECKING:
    from brushprint.cluster import Cluster

_MOST_AHEAD = 1000
"""Items begun before an earlier one is done, so that one slow server does not idle the rest."""
_cluster: ContextVar[Cluster | None] = ContextVar("cluster", default=None)


def map_in_order[Item, Result](
    work: Callable[[Item], Result],
    items: Sequence[Item],
    description: str | None,
    threads: int | None = None,
) -> Iterator[Result]:
    """Yield `work(item)` for each item, in order, with progress on stderr under `description`.

    Threads suffice, because the decoders, kernels and encoder release the GIL; there is one for
    each core. To run on a cluster, `work` must survive pickling and open files by their absolute
    paths. Work that waits for servers gives its own number of `threads`, and stays on this machine.
    """
    with one_thread_in_every_blas():
        if (cluster := current_cluster()) and not threads:
            results = cluster.map_in_order(work, items)
        else:
            results = _on_threads(work, items, threads or settings.threads())
        yield from tqdm(
            results, description, len(items), disable=not description, delay=2, mininterval=1
        )


def _on_threads[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> Iterator[Result]:
    """Python waits for these threads as it exits. One left inside the encoder would abort it."""
    if threads == 1:
        yield from map(work, items)
        return
    pool, started = ThreadPoolExecutor(threads), deque[Future[Result]]()
    try:
        for item in items:
            started.append(pool.submit(work, item))
            if len(started) > _MOST_AHEAD:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()
    finally:
        # Ctrl-C must not wait for a slow server.
        pool.shutdown(not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)


def current_cluster() -> Cluster | None:
    """That of the `on_cluster` block which this thread is in."""
    return _cluster.get()


def add_scheduler_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="run on this Dask cluster, whose workers see the pictures at the same paths",
    )


@contextmanager
def on_cluster(scheduler: str | None) -> Iterator[None]:
    """Within the block, `map_in_order` uses the Dask cluster at `scheduler`, if one is given."""
    if not scheduler:
        yield
        return
    if find_spec("distributed") is None:
        raise BrushprintError("--scheduler needs Dask. Run: pip install 'brushprint[dask]'")
    from brushprint.cluster import connect

    with connect(scheduler) as cluster:
        token = _cluster.set(cluster)
        try:
            yield
        finally:
            _cluster.reset(token)
