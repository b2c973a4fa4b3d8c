"""OpenVINO, imported so that it reports nothing to anyone."""

import sys
from typing import Any, TypeAlias

from brushprint import settings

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

__all__ = ["Node", "compile_graph", "has_bfloat16", "openvino", "ops"]

Node: TypeAlias = Any


def has_bfloat16() -> bool:
    return "BF16" in openvino.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")


def compile_graph(graph: Any, floats: str) -> Any:
    """Compile for this CPU, with floating-point steps in `f32` or `bf16`."""
    options = {
        "INFERENCE_PRECISION_HINT": floats,
        "INFERENCE_NUM_THREADS": settings.threads(),
        # Pinned, every worker process would choose the same cores.
        "ENABLE_CPU_PINNING": False,
    }
    return openvino.Core().compile_model(graph, "CPU", options)
