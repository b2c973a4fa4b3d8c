"""The painters of one audit: the model's, and after them those whom only the catalogue names."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from model_training.aliases import Aliases
from model_training.roster import Named, namesakes, roster


@dataclass(frozen=True)
class Register:
    painters: list[str]
    """As the catalogue most often writes each, or else as the model does."""
    named: dict[str, Named]
    """What each of the catalogue's attributions says."""
    places: dict[str, int]
    """For each attribution to a painter's own hand, the painter's place in `painters`."""
    namesakes: list[tuple[int, int]]
    """Painters who may be one person."""

    @classmethod
    def of(
        cls, attributions: Iterable[str], labels: Mapping[str, str], aliases: Aliases
    ) -> Register:
        """`labels` are those of the model's painters, by name."""
        counts = Counter(attributions)
        known = {spelling: at for at, pair in enumerate(labels.items()) for spelling in pair[::-1]}
        named = roster(counts.elements(), list(known), aliases)
        others = sorted({each.painter for each in named.values()} - {"", *known})
        place_of = known | {painter: at for at, painter in enumerate(others, len(labels))}
        places = {name: place_of[each.painter] for name, each in named.items() if each.painter}
        painters = [*labels.values(), *others]
        alike = [pair for pair in namesakes(painters) if pair[1] >= len(labels)]
        for name in sorted(places, key=lambda name: (counts[name], name)):
            if places[name] < len(labels):
                painters[places[name]] = name
        return cls(painters, named, places, alike)
