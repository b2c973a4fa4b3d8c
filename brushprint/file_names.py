"""Finding the file that a list names, where the list was made on Windows or a Mac.

Those systems do not tell letter case apart, and a Mac may store "é" as two characters.
"""

import os
import unicodedata
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from brushprint.errors import DataError


def folded(name: str) -> str:
    """No-break spaces count as plain ones, as they do in a list's cells."""
    decomposed = unicodedata.normalize("NFD", name).lower()
    return unicodedata.normalize("NFC", decomposed).replace("\xa0", " ")


class FileFinder:
    """Lists a folder at most once, however many names are sought in it."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def on_disk(self, path: Path) -> Path:
        """The path as the disk spells it, or as given if there is no such file."""
        if os.path.lexists(path):
            return path
        found = [Path(path.anchor)]
        for part in path.parts[bool(path.anchor) :]:
            if not (found := [it for folder in found for it in self._inside(folder, part)]):
                return path
        if len(found) > 1:
            raise DataError(
                f"There is no file {path}, and both {found[0]} and {found[1]} could be meant. "
                "Spell the name exactly."
            )
        return found[0]

    def _inside(self, folder: Path, name: str) -> list[Path]:
        if os.path.lexists(folder / name):
            return [folder / name]
        if folder not in self._listings:
            self._listings[folder] = defaultdict(list)
            with suppress(OSError, ValueError):
                for found in sorted(os.listdir(folder)):  # noqa: PTH208
                    self._listings[folder][folded(found)].append(found)
        return [folder / found for found in self._listings[folder].get(folded(name), [])]
