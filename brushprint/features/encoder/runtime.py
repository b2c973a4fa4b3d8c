"""OpenVINO, imported so that it reports nothing to anyone."""

import sys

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

__all__ = ["openvino", "ops"]
