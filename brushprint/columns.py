"""Finding the wanted columns in a list's header."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from brushprint.errors import DataError
from brushprint.names import name_key

_LONGEST_HEADING = 200
_HEADINGS_SHOWN = 1500
"""In characters. A museum's export has some fifty columns."""


class MissingColumnError(DataError):
    columns: tuple[str, ...] = ()
    """Any one of these would have done."""


@dataclass(frozen=True)
class Wanted:
    """As `read_table` describes them."""

    headings: Mapping[str, Sequence[str]]
    needed: Sequence[tuple[str, ...]]
    named: Mapping[str, str]
    options: Mapping[str, str]
    repeatable: Collection[str]

    def positions(self, header: list[str]) -> dict[str, list[int]]:
        """Where each column stands, best first. Only a repeatable one has several places."""
        by_key, by_stem = defaultdict(list), defaultdict(list)
        for at, heading in enumerate(header):
            if key := heading_key(heading):
                by_key[key].append(at)
                by_stem[heading_stem(heading)].append(at)
        positions = {}
        for name, headings in self.headings.items():
            repeats = name in self.repeatable
            places = by_stem if repeats else by_key
            found = [at for key in map(heading_key, headings) for at in places.get(key, [])]
            if found:
                positions[name] = list(dict.fromkeys(found)) if repeats else found[:1]
        return positions

    def merit(self, cells: list[str]) -> tuple[int, int]:
        """How much a row looks like the header."""
        return len(self.positions(cells)), sum(bool(cell.strip()) for cell in cells)

    def lacking(self, header: list[str]) -> tuple[str, ...]:
        present = self.positions(header).keys()
        return next((names for names in self.needed if present.isdisjoint(names)), ())

    def check(self, source: Path, header: list[str]) -> None:
        if names := self.lacking(header):
            raise self._missing(source, header, names)
        keys = [heading_key(heading) for heading in header]
        for name, (at, *_) in self.positions(header).items():
            if name not in self.repeatable and keys.count(keys[at]) > 1:
                raise DataError(f"{source} has two columns headed {header[at]!r}. Rename one.")

    def _missing(self, source: Path, header: list[str], names: tuple[str, ...]) -> DataError:
        option = self.options.get(names[0])
        accepted = dict.fromkeys(it for name in names[:2] for it in self.headings[name][:3])
        what, remedy = f"for {' or '.join(names)}", f"Head one column {' or '.join(accepted)}"
        if option and names[0] in self.named:
            what, remedy = f"headed {self.named[names[0]]!r}", f"Give one of these as {option}"
        elif option:
            what = f"for {option.removeprefix('--').removesuffix('-column')}"
            remedy = f"Name the right one with {option}, or head it {' or '.join(accepted)}"
        error = MissingColumnError(
            f"{source} has no column {what}; its headings are: "
            f"{', '.join(header)[:_HEADINGS_SHOWN] or 'none'}. {remedy}."
        )
        error.columns = names
        return error


def heading_key(heading: str) -> str:
    return _short_key(heading[:_LONGEST_HEADING])


def heading_stem(heading: str) -> str:
    """The same for "Image", "Image 2" and "image[3]"."""
    return heading_key(heading).rstrip("0123456789")


_short_key = lru_cache(maxsize=4096)(name_key)
