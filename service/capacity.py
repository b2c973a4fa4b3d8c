"""How many workers fit in this container, and what each may use."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from brushprint import settings

GIB = 1 << 30
CORES_PER_WORKER = 4
"""Past this, Python's lock on a process begins to cost more than another copy of the models."""
_WORKER_BYTES, _LARGE_ENCODER_BYTES = 3 * GIB // 2, 3 * GIB // 2
"""What a worker needs before any picture, and what `van-gogh` adds to that.

Mapped files are left out, since the system takes their pages back when it needs them.
"""
_LEAST_PICTURE_BYTES = GIB // 4
_CGROUP_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")


@dataclass(frozen=True)
class Capacity:
    workers: int
    cores: int
    """For each worker: it works on this many pictures at once."""
    picture_bytes: int
    """For each worker: the memory that those pictures may take between them."""


def plan(cores: int, memory: int, workers: int | None, built_in_models: Sequence[str]) -> Capacity:
    """Share out cores and memory, among as few workers as can keep every core busy."""
    is_large = not built_in_models or "van-gogh" in built_in_models
    idle = _WORKER_BYTES + is_large * _LARGE_ENCODER_BYTES
    if workers is None:
        affordable = max(1, memory // (2 * idle))
        workers = min(-(-cores // CORES_PER_WORKER), affordable)
    spare = memory // workers - idle
    return Capacity(workers, max(1, cores // workers), max(spare, _LEAST_PICTURE_BYTES))


def memory_limit(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The container's memory limit, or else half of a machine that has other work to do."""
    machine = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    stated = [
        (cgroup / name).read_text().strip() for name in _CGROUP_LIMITS if (cgroup / name).exists()
    ]
    limits = [int(text) for text in stated if text.isdecimal() and int(text) < machine]
    return settings.whole_number("BRUSHPRINT_MEMORY_BYTES", min(limits, default=machine // 2))
