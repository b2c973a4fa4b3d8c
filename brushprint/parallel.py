"""One way to spread work: over this machine's cores, or over a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import joblib
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from brushprint import settings

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_order(
    work: Callable[[Item], Result], items: Sequence[Item], description: str
) -> Iterator[Result]:
    """Yield `work(item)` for each item, in order, with progress on stderr.

    Threads suffice, because the decoders, kernels and encoder release the GIL. `work` must
    survive pickling, so that a cluster can run it.
    """
    run = joblib.Parallel(n_jobs=settings.threads(), prefer="threads", return_as="generator")
    with threadpool_limits(limits=1, user_api="blas"):
        results = run(joblib.delayed(work)(item) for item in items)
        yield from tqdm(results, description, total=len(items), delay=2, mininterval=1)
