"""A user's file of aliases: names that mean one artist, though no rule could tell."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from brushprint.errors import DataError
from brushprint.headings import HEADINGS
from brushprint.names import Attribution, Hand, read_attribution
from brushprint.tables import read_table

_COLUMNS = {
    "alias": ("alias", "variant", "variant name", "also known as", "other name"),
    "artist": (*HEADINGS["artist"], "preferred name", "name"),
}


@dataclass(frozen=True)
class Aliases:
    artists: Mapping[Attribution, str]
    """Whom each listed name means. An artist's own name is listed too."""

    def artist(self, name: str) -> str | None:
        """Whom the file says that the whole name means, in any word order and with any dates."""
        key = _key(name)
        return self.artists.get(key) or self.artists.get(replace(key, born=None))

    def respelled(self, name: str) -> str:
        """The name with the artist in place of an alias, and with its qualifier kept."""
        if artist := self.artist(name):
            return artist
        said = _key(name)
        bare = replace(said, hand=Hand.OWN, qualifiers=frozenset())
        if artist := self.artists.get(bare) or self.artists.get(replace(bare, born=None)):
            return f"{artist} ({' '.join(sorted(said.qualifiers)) or 'attributed'})"
        return name

    def preferring(self, name: str) -> Aliases:
        """With `name` in place of the artist whom it means."""
        usual = self.artist(name)
        return Aliases({key: name if it == usual else it for key, it in self.artists.items()})


NO_ALIASES = Aliases({})


def add_aliases_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--aliases",
        metavar="FILE",
        type=Path,
        help="a list with the columns `alias` and `artist`, for names that mean one artist",
    )


def read_aliases(path: Path | None, encoding: str = "utf-8") -> Aliases:
    if path is None:
        return NO_ALIASES
    artists: dict[Attribution, str] = {}
    spellings: dict[Attribution, str] = {}
    for row in read_table(path, _COLUMNS, [*_COLUMNS], encoding).rows:
        # An artist who is written in two ways keeps the first.
        artist = spellings.setdefault(_key(row.text("artist")), row.text("artist"))
        for name in (artist, row.text("alias")):
            if not read_attribution(name).words:
                raise DataError(f"{row.where} needs both an alias and an artist. Fill them in.")
            if (earlier := artists.setdefault(_key(name), artist)) != artist:
                raise DataError(
                    f"{row.where}: {name[:100]!r} cannot mean both {earlier[:100]!r} and "
                    f"{artist[:100]!r}. Keep one name for that artist, and list each alias once."
                )
    return Aliases(artists)


def _key(name: str) -> Attribution:
    said = read_attribution(name)
    return replace(said, words=said.person)
