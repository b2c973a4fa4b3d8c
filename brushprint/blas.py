"""Keeping NumPy's matrix products on the calling thread while a picture is judged.

They are too small to gain from more. After each one, OpenBLAS's idle threads would spin for a
tenth of a second, on the cores that the encoder needs.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy  # noqa: F401 - The controller sees only libraries that are loaded.
from threadpoolctl import ThreadpoolController, threadpool_limits

_blas = ThreadpoolController().select(user_api="blas")
_lock, _limit = threading.Lock(), ExitStack()
_users = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so the last thread to leave lifts it."""
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_blas.limit(limits=1))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()


@contextmanager
def one_thread_in_every_blas() -> Iterator[None]:
    """For long work: it takes a few milliseconds to find those loaded since, such as SciPy's."""
    with one_blas_thread(), threadpool_limits(limits=1, user_api="blas"):
        yield
