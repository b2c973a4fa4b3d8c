"""Whatever a codec raises, as the error of the one picture that it was reading."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from brushprint.errors import BrushprintError, PictureError, PictureTooLargeError

_NO_MEMORY = re.compile(
    r"(out of|insufficient|not enough) memory|(cannot|could not|failed to|unable to) allocate"
    r"|bad_alloc|memory allocation|OUT_OF_MEMORY|MEM_ERROR|can't start new thread",
    re.IGNORECASE,
)
"""How libraries written in C say so, in exceptions of their own."""


@contextmanager
def naming_lack_of_memory() -> Iterator[None]:
    """Around the work on one picture, so that a run goes on after one that does not fit."""
    try:
        yield
    except BrushprintError:
        raise
    except Exception as error:
        if not (isinstance(error, MemoryError) or _NO_MEMORY.search(str(error))):
            raise
        raise PictureTooLargeError(
            "The picture is too large for the memory that is free. "
            "Send a smaller copy, or give Brushprint more memory."
        ) from error


@contextmanager
def suspecting_memory(needed: int) -> Iterator[None]:
    """Some codecs fail alike on damage and for want of memory. Asking for it shows which."""
    try:
        yield
    except BrushprintError:
        raise
    except Exception:
        np.empty(needed, np.uint8)
        raise


@contextmanager
def naming_damage() -> Iterator[None]:
    """Codecs answer damage with every kind of exception, from `KeyError` to `SyntaxError`."""
    try:
        with naming_lack_of_memory():
            yield
    except BrushprintError, ImportError:
        raise
    except Exception as error:
        cause = str(error).strip().rstrip(".")[:200] or type(error).__name__
        raise PictureError(
            f"The picture is damaged or incomplete ({cause}). Copy or export it again."
        ) from error
