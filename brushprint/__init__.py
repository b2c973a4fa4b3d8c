"""How far a painting lies from an artist's known works, and why."""

TYPE_CHECKING = False  # Importing `typing` would double the time that `--help` takes.
if TYPE_CHECKING:
    from brushprint.errors import BrushprintError
    from brushprint.images import Region
    from brushprint.models.loading import load

__version__ = "0.1.0"
__all__ = ["BrushprintError", "Region", "load"]

_HOMES = {"BrushprintError": "errors", "Region": "images", "load": "models.loading"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
