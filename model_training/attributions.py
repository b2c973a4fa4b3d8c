"""Making sure that none of the artist's works passes for a rival, and no rival for the artist."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from brushprint.errors import DataError
from brushprint.names import (
    Hand,
    Match,
    match_name,
    mentions,
    name_key,
    names_nobody,
    read_attribution,
    same_painter,
)
from model_training.aliases import NO_ALIASES, Aliases
from model_training.works import THE_ARTIST, Work

_NAMES_LISTED = 20


def settle_attributions(
    works: Sequence[Work],
    artist: str,
    aliases: Sequence[str] = (),
    rivals: Sequence[str] = (),
    listed: Aliases = NO_ALIASES,
) -> tuple[list[Work], list[str]]:
    """The works whose side is known, and remarks on what was decided. A doubt raises DataError.

    The user vouches that `aliases` are names of the artist, and that `rivals` are not. `listed`
    is the user's file of aliases, which may name anyone.
    """
    works = _respelled(works, artist, aliases, listed.preferring(artist))
    names = Counter(work.artist or work.imitates for work in works)
    del names[""], names[THE_ARTIST]
    matches = {name: match_name(name, artist) for name in names}
    for name in _written_as(rivals, list(names), "--rival"):
        if matches[name] is Match.SAME:
            raise DataError(
                f"--rival {name!r} reads as a name of {artist!r}. "
                "Give --artist in full, with the dates or with 'the Elder'."
            )
        del matches[name]
    _check_names(matches, names, artist)

    own = {name for name, match in matches.items() if match is Match.SAME}
    left_out = {name for name, match in matches.items() if match is Match.ATTRIBUTED}
    kept = [work for work in works if work.artist not in left_out]
    for work in kept:
        if work.artist in own:
            check_own_work(work, artist)
        elif not work.imitates and (not work.artist or work.artist in matches):
            _check_rival(work, artist)
    return kept, list(_remarks(works, matches, artist))


def _written_as(given: Sequence[str], names: Sequence[str], option: str) -> set[str]:
    found = set[str]()
    for wanted in given:
        alike = {name for name in names if name_key(name) == name_key(wanted)}
        # Only a question mark may tell two names apart.
        alike = {it for it in alike if read_attribution(it).hand is read_attribution(wanted).hand}
        if not alike:
            raise DataError(f"{option} {wanted!r} is not in the data. Write it as the data does.")
        found |= alike
    return found


def _respelled(
    works: Sequence[Work], artist: str, aliases: Sequence[str], listed: Aliases
) -> list[Work]:
    names = list({work.artist or work.imitates for work in works} - {"", THE_ARTIST})
    spelling = {name: listed.respelled(name) for name in names}
    spelling |= dict.fromkeys(_written_as(aliases, names, "--alias"), artist)
    return [
        replace(
            work,
            artist=spelling.get(work.artist, work.artist),
            imitates=spelling.get(work.imitates, work.imitates),
        )
        for work in works
    ]


def _check_names(matches: dict[str, Match], counts: Counter[str], artist: str) -> None:
    doubtful = [name for name, it in matches.items() if it is Match.AMBIGUOUS or names_nobody(name)]
    if doubtful:
        listed = ", ".join(f"{name[:100]!r} ({counts[name]})" for name in doubtful[:_NAMES_LISTED])
        raise DataError(
            f"It cannot be told whether these names mean {artist!r}: {listed}. Give --alias NAME "
            "for each that does and --rival NAME for each that does not, or remove those works."
        )
    own = [name for name, match in matches.items() if match is Match.SAME]
    for first, second in combinations({read_attribution(it): it for it in own}.values(), 2):
        if not same_painter(first, second):
            raise DataError(
                f"{artist!r} could be {first!r} or {second!r}, who seem to be two painters. "
                "Give one of these names as --artist."
            )


def check_own_work(work: Work, artist: str) -> None:
    for place, text in work.clues:
        said, ours = read_attribution(text), read_attribution(artist)
        is_qualifier = said.hand not in (Hand.OWN, ours.hand) and said.words <= ours.words
        if is_qualifier or match_name(text, artist) in (Match.ATTRIBUTED, Match.ASSOCIATED):
            raise DataError(
                f"{work.name} in {work.origin} would count as a work by {artist!r}, but {place} "
                f"says {text[:100]!r}. File it under its full attribution, such as "
                f"'after {artist}', or change those words if the work is the artist's."
            )


def _check_rival(work: Work, artist: str) -> None:
    for place, text in work.clues:
        if mentions(text, artist):
            raise DataError(
                f"{work.name} in {work.origin} would count against {artist!r}, but {place} says "
                f"{text[:100]!r}. Name its painter in a column headed `artist`, and in no other, "
                "or by the topmost subfolder; or remove the work."
            )


def _remarks(works: Sequence[Work], matches: dict[str, Match], artist: str) -> Iterator[str]:
    ours = read_attribution(artist)
    for name, count in Counter(work.artist for work in works if work.artist in matches).items():
        counted = f"{name[:100]!r} ({count})"
        if matches[name] is Match.ATTRIBUTED:
            yield f"{counted}: left out, as the attribution is uncertain."
        elif matches[name] is Match.SAME:
            if name_key(name) != name_key(artist):
                yield f"{counted}: counted as the artist's own."
        elif read_attribution(name).words & ours.words:
            yield f"{counted}: counted as another painter's."
    unnamed = Counter(work.origin for work in works if not (work.artist or work.imitates))
    for origin, count in unnamed.items():
        yield f"{origin} ({count}): counted as unrelated art, as it has no `artist` column."
