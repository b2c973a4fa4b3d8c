"""Sorting many written names into painters, without comparing every name with every other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from scipy.cluster.hierarchy import DisjointSet

from brushprint.bylines import own_maker
from brushprint.names import (
    Hand,
    Match,
    born_apart,
    match_name,
    name_key,
    names_no_person,
    read_attribution,
)
from model_training.aliases import NO_ALIASES, Aliases

_STEM, _MOST_COMPARED = 4, 50


@dataclass(frozen=True)
class Named:
    painter: str
    """One spelling for each person. Empty if the name is no person's, or not of their own hand."""
    hand: Hand


def roster(
    names: Iterable[str], known: Sequence[str] = (), aliases: Aliases = NO_ALIASES
) -> dict[str, Named]:
    """Whose own work each name says that a work is.

    A painter is spelled as in `known`, or else as most of `names` do. Names that only may be one
    person's, such as "Boch" and "Anna Boch", stay two painters.
    """
    counts = Counter(names)
    makers = {name: name if aliases.artist(name) else own_maker(name) for name in (*known, *counts)}
    spelled = {name: aliases.respelled(maker) for name, maker in makers.items()}
    found, own = {}, []
    for name in counts:
        # The user's file overrules the vocabulary: Théophile Schuler is nobody's pupil.
        is_listed = aliases.artist(makers[name]) is not None
        if not is_listed and names_no_person(spelled[name]):
            found[name] = Named("", Hand.OWN)
        elif not is_listed and (hand := read_attribution(makers[name]).hand) is not Hand.OWN:
            found[name] = Named("", hand)
        else:
            own.append(name)

    people = DisjointSet(spelled[name] for name in (*known, *own))
    for alike in _names_of_one_person(list(people)):
        for first, second in pairwise(alike):
            people.merge(first, second)
    painters: dict[str, str] = {}
    for name in known:
        painters.setdefault(people[spelled[name]], name)
    for name in sorted(own, key=lambda name: (-counts[name], name)):
        found[name] = Named(painters.setdefault(people[spelled[name]], spelled[name]), Hand.OWN)
    return found


def namesakes(painters: Sequence[str]) -> list[tuple[int, int]]:
    """The places of names that may be one person's, such as "Boch" and "Anna Boch".

    A name is compared only with those that share the beginning of its rarest word.
    """
    stems = [{word[:_STEM] for word in read_attribution(it).words if word[1:]} for it in painters]
    holders = defaultdict(list)
    for place, own in enumerate(stems):
        for stem in own:
            holders[stem].append(place)
    pairs = {
        (min(place, other), max(place, other))
        for place, own in enumerate(stems)
        for other in min((holders[it] for it in sorted(own)), key=len, default=[])[:_MOST_COMPARED]
    }
    return [
        (a, b) for a, b in sorted(pairs) if match_name(painters[a], painters[b]) is Match.AMBIGUOUS
    ]


def _names_of_one_person(names: Sequence[str]) -> Iterator[list[str]]:
    written_alike, of_one_name = defaultdict(list), defaultdict(list)
    for name in names:
        said = read_attribution(name)
        written_alike[name_key(name)].append(name)
        of_one_name[said.person, said.generation, said.hand, said.qualifiers].append(
            (said.born, name)
        )
    yield from written_alike.values()
    for dated_names in of_one_name.values():
        dated = sorted((born, name) for born, name in dated_names if born)
        undated = [name for born, name in dated_names if not born]
        lives: list[list[str]] = []
        for place, (born, name) in enumerate(dated):
            if place == 0 or born_apart(dated[place - 1][0], born):
                lives.append([])
            lives[-1].append(name)
        # Where two of one name lived at different times, a name with no dates could be either.
        yield from [lives[0] + undated] if len(lives) == 1 else [*lives, undated]
