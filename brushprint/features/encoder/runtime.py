"""OpenVINO, imported so that it reports nothing to anyone."""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from brushprint import settings
from brushprint.features.encoder.cache import cache_path, cached, naming_damage
from brushprint.features.encoder.descriptions import Encoder
from brushprint.version import __version__

# `import openvino` imports its model converter, which sends a usage event unless the user has
# opted out. We build our own graphs, so the converter is hidden for the length of that import.
_CONVERTER = "openvino.tools.ovc"
_hidden = sys.modules.setdefault(_CONVERTER, None) is None  # type: ignore[arg-type]
try:
    import openvino
    import openvino.opset13 as ops
finally:
    if _hidden:
        del sys.modules[_CONVERTER]

__all__ = [
    "Node",
    "compile_graph",
    "compile_once",
    "has_bfloat16",
    "is_compiled",
    "openvino",
    "ops",
]

type Node = Any

_ISA_LIMIT = os.getenv("ONEDNN_MAX_CPU_ISA")
_core = openvino.Core()
_mapped: list[Any] = []
"""An imported model reads its weights from the mapped file, but does not keep it open."""


def has_bfloat16() -> bool:
    # OpenVINO reports the hardware, even when its kernels are held to an older instruction set.
    return not _ISA_LIMIT and "BF16" in _core.get_property("CPU", "OPTIMIZATION_CAPABILITIES")


def compile_graph(graph: Any, floats: str, streams: int = 1) -> Any:
    """Compile for this CPU, with floating-point steps in `f32` or `bf16`.

    The cores are shared among `streams` inputs that run at once.
    """
    return _core.compile_model(graph, "CPU", _options(floats, streams))


def is_compiled(encoder: Encoder, floats: str) -> bool:
    """Whether `compile_once` has stored this graph for this kind of processor."""
    return cache_path(encoder, _compiled_name(floats)).exists()


def compile_once(encoder: Encoder, build: Callable[[], Any], floats: str, streams: int) -> Any:
    """Like `compile_graph`, but later starts map the result from the cache, three times as fast."""
    if not is_compiled(encoder, floats) and not os.access(cache_path(encoder, ""), os.W_OK):
        return compile_graph(build(), floats, streams)

    def write(target: Path) -> None:
        target.write_bytes(compile_graph(build(), floats).export_model().getvalue())

    path = cached(encoder, _compiled_name(floats), write)
    with naming_damage(path, RuntimeError, ValueError):
        mapping = np.memmap(path, mode="c")
        _mapped.append((mapping, blob := openvino.Tensor(mapping, shared_memory=True)))
        return _core.import_model(blob, "CPU", _options(floats, streams))


def _compiled_name(floats: str) -> str:
    processor = (
        np.show_config("dicts")["SIMD Extensions"],
        _core.get_property("CPU", "FULL_DEVICE_NAME"),
    )
    key = (__version__, openvino.__version__, floats, processor, _ISA_LIMIT)
    return f"vision-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}.compiled"


def _options(floats: str, streams: int) -> dict[str, object]:
    return {
        "INFERENCE_PRECISION_HINT": floats,
        # Otherwise, OpenVINO quantises the floats that meet int8 weights.
        "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
        "INFERENCE_NUM_THREADS": settings.threads(),
        "NUM_STREAMS": streams,
        # Pinned, every worker process would choose the same cores.
        "ENABLE_CPU_PINNING": False,
    }
