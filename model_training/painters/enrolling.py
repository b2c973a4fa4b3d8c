"""Which painter each of a user's works is to teach, whatever way their names are written."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from brushprint.errors import DataError
from brushprint.models.authentication.work_kinds import IMITATIONS
from brushprint.names import Hand, display_name
from model_training.aliases import Aliases
from model_training.attributions import check_own_work
from model_training.painters.gallery import PAINTERS_WORKS
from model_training.roster import namesakes, roster
from model_training.works import Work

FEWEST_WORKS = 5
MOST_PAINTERS = 1000
_NAMES_LISTED = 20


@dataclass(frozen=True)
class Enrolment:
    works: list[Work]
    """A painter's own has his name as its `artist`, and one by another hand has none."""
    painters: dict[str, str]
    """The label of each name, those known before first."""
    remarks: list[str]

    @property
    def kinds(self) -> list[str]:
        return [PAINTERS_WORKS if work.artist else IMITATIONS for work in self.works]


def enrol(works: Sequence[Work], known: Mapping[str, str], aliases: Aliases) -> Enrolment:
    """`known` has the label of each painter whom the works are added to."""
    if not all(work.path for work in works):
        raise DataError("A model of painters learns from pictures. Give no table of features.")
    name_of = {label: name for name, label in known.items()} | {name: name for name in known}
    said = roster((work.artist for work in works if work.artist), list(name_of), aliases)
    painter_of = {it: name_of.get(named.painter, named.painter) for it, named in said.items()}
    groups = defaultdict(set)
    for work in works:
        groups[painter_of.get(work.artist, "")].add(work.group)
    new = sorted(set(groups) - {"", *known})
    thin = {name: len(groups[name]) for name in new if len(groups[name]) < FEWEST_WORKS}
    painters = {**known, **{name: display_name(name) for name in new if name not in thin}}

    kept, unsure, other_hands = [], Counter[str](), Counter[str]()
    for work in works:
        if work.imitates or (work.artist and said[work.artist].hand is Hand.OTHER):
            kept.append(replace(work, artist=""))
            other_hands[work.artist or "imitations"] += 1
        elif (painter := painter_of.get(work.artist, "")) in painters:
            check_own_work(work, work.artist)
            kept.append(replace(work, artist=painter))
        elif not painter:
            unsure[work.artist or "no artist"] += 1
    _require_enough(kept, painters, thin)
    remarks = [
        *_remarks(f"Left out, with fewer than {FEWEST_WORKS} works", thin),
        *_remarks("Left out, as the painter is unknown or uncertain", unsure),
        *_remarks("Learned as the work of none of the painters", other_hands),
        *_namesakes(painters, len(known)),
    ]
    return Enrolment(kept, painters, remarks)


def _require_enough(
    kept: Sequence[Work], painters: Mapping[str, str], thin: Mapping[str, int]
) -> None:
    if len(painters) < 2 or not any(work.artist for work in kept):
        raise DataError(
            f"Too few painters have {FEWEST_WORKS} works or more (the rows of one `group` are one "
            f"work). {' '.join([*_remarks('These have fewer', thin), ''])}Give two such painters, "
            "named by subfolder or in an `artist` column, or one with --add-to painters."
        )
    if len(painters) > MOST_PAINTERS:
        raise DataError(
            f"There are {len(painters):,} painters, and a model holds {MOST_PAINTERS:,}. "
            "Train one model for each school or period."
        )


def _remarks(decision: str, counts: Mapping[str, int]) -> Iterator[str]:
    if counts:
        listed = Counter(counts).most_common(_NAMES_LISTED)
        more = f" and {len(counts) - len(listed)} more" if len(counts) > len(listed) else ""
        yield f"{decision}: {', '.join(f'{name[:100]!r} ({n})' for name, n in listed)}{more}."


def _namesakes(painters: Mapping[str, str], first_new: int) -> Iterator[str]:
    labels = list(painters.values())
    for first, second in namesakes(labels):
        if second >= first_new:
            yield (
                f"{labels[first][:100]!r} and {labels[second][:100]!r} are learned as two "
                "painters. If they are one, say so with --aliases."
            )
