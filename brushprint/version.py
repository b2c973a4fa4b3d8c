"""The release, apart from the package's exports, so that any layer may import it."""

__version__ = "0.2.0"
