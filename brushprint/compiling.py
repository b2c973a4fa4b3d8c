"""Compiling a kernel with Numba, once for each machine."""

from collections.abc import Callable
from contextlib import suppress
from typing import cast

import numba
from numba.core.caching import FunctionCache

_PART = {
    "error_model": "numpy",
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache fails the call when the disk is full."""

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, code)


def compiled[**Arguments, Result](
    function: Callable[Arguments, Result], *argument_types: object
) -> Callable[Arguments, Result]:
    """Compile `function` to run without the GIL, and keep the machine code on disk.

    With `argument_types` it is compiled now, for those alone; without, at its first call.
    """
    kernel = numba.njit(nogil=True, error_model="numpy")(function)
    # Numba raises this where it can write neither beside the source nor in the user's cache.
    with suppress(RuntimeError):
        kernel._cache = _OptionalCache(function)
    if argument_types:
        kernel.compile(argument_types)
        kernel.disable_compile()
    return cast(Callable[Arguments, Result], kernel)


def kernel_part[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """Mark a part of a kernel, whose machine code is stored with that of its caller."""
    return cast(Callable[Arguments, Result], numba.njit(**_PART)(function))


def summing_part[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """Mark a part of a kernel that may add in any order, and so in vector lanes."""
    return cast(Callable[Arguments, Result], numba.njit(**_PART, fastmath={"reassoc"})(function))
