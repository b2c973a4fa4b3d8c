"""A work's attribution as one line, from the parts in which a catalogue keeps it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from brushprint import name_vocabulary as vocabulary
from brushprint.headings import headings
from brushprint.names import Hand, name_words, read_attribution, slug
from brushprint.tables import Row

BYLINE_COLUMNS = headings("artist", "artist_prefix", "artist_suffix", "artist_role")
"""What `row_byline` reads, with `attribution` if the table has that too."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_OTHER_PARTS = _words(
    "sitter depicted subject patron donor owner dedicatee publisher published printer printed "
    "retailer dealer collector frame framemaker restorer "
    "dargestellt dargestellte dargestellter auftraggeber stifter vorbesitzer verleger drucker "
    "editeur imprimeur commanditaire donateur uitgever drukker opdrachtgever geportretteerde "
    "editore stampatore committente avbildad utgivare"
)
"""Roles of people who did not make the picture."""
_FORMER = _words(
    "former formerly previous previously rejected ehemals ehemalige fruher fruhere verworfen "
    "anciennement ancienne voorheen verworpen gia tidigare tidligere"
)
_MAKING = _words(
    "painting drawing accepted confirmed secure sicher zeker "
    "painted drawn made signed autograph primary main eigenhandig signiert gemalt von par signe "
    "door eigenhandig gesigneerd signerad certain gesichert"
) | {*vocabulary.ROLES, *vocabulary.QUALIFIER_LINKS}
"""A qualifier of these words alone leaves the work the artist's own."""
_ROLE_FIRST = re.compile(r"([^\d:(),]{1,40}): +(\S.*)", re.DOTALL)
_BETWEEN_MAKERS = re.compile(r";(?![^()\[\]]{0,200}[)\]])")
_BETWEEN_ROLES = re.compile(r"[,;/&]| (?:and|und|en|et) ")
_LONGEST_REMARK = 200
_MOST_MAKERS = 50


@dataclass(frozen=True)
class Maker:
    name: str
    qualifier: str = ""
    """From a field that is meant for "Workshop of". It is kept even if its words are not known."""
    role: str = ""
    suffix: str = ""
    remarks: Sequence[str] = ()
    """Other words about the maker, best first. They count only if they put the hand in doubt."""


def byline(makers: Iterable[Maker]) -> str:
    """The makers between semicolons. Former attributions count only if there is no other."""
    named = [
        _with_role_apart(maker) for maker in islice(makers, _MOST_MAKERS) if maker.name.strip()
    ]
    named = [maker for maker in named if _had_a_hand(maker.role)]
    current = [it for it in named if not _says(f"{it.qualifier} {it.role}", _FORMER)]
    return "; ".join(dict.fromkeys(_one_line(_qualified(maker)) for maker in current or named))


def makers_in(line: str) -> list[str]:
    """A byline's makers. A part that names nobody, as in "Hals; copy", stays with its name."""
    makers: list[str] = []
    for part in _BETWEEN_MAKERS.split(line, _MOST_MAKERS):
        if makers and not read_attribution(part).words:
            makers[-1] += f";{part}"
        else:
            makers.append(part)
    return [maker.strip() for maker in makers]


def own_maker(line: str) -> str:
    """The copyist of "Vincent van Gogh; after Millet". Any other byline stays whole."""
    makers = {maker: read_attribution(maker) for maker in makers_in(line)}
    models = {
        maker: said.words
        for maker, said in makers.items()
        if said.qualifiers and said.qualifiers <= vocabulary.AFTER
    }
    if len(rest := [maker for maker in makers if maker not in models]) != 1:
        return line
    return line if any(makers[rest[0]].words & it for it in models.values()) else rest[0]


def row_byline(row: Row) -> str:
    """A cell may list several makers between bars, in step with the cells beside it."""
    marks = [row[it].count(";") for it in ("artist", "artist_role", "artist_prefix")]
    separator = ";" if marks[0] and marks[0] in marks[1:] and "|" not in row["artist"] else "|"
    names = [name for cell in row.numbered("artist") for name in cell.split(separator)]

    def in_step(column: str) -> list[str]:
        parts = [part for cell in row.numbered(column) for part in cell.split(separator)]
        parts = ["" if is_empty_cell(part) else part for part in parts]
        joined = ", ".join(filter(str.strip, parts))
        return parts if len(parts) == len(names) else [joined] * len(names)

    parts = map(in_step, ("artist_prefix", "artist_role", "artist_suffix"))
    remarks = [row.text("attribution")] if len(names) == 1 else []
    return byline(
        Maker(name, qualifier, role, suffix, remarks)
        for name, qualifier, role, suffix in zip(names, *parts, strict=True)
    )


def is_empty_cell(text: str) -> bool:
    return " ".join(name_words(text[:_LONGEST_REMARK])) in vocabulary.EMPTY_CELL


def _had_a_hand(role: str) -> bool:
    """A "painter and publisher" had, and a "frame maker" had not."""
    roles = _BETWEEN_ROLES.split(role[:_LONGEST_REMARK])
    return not _says(role, _OTHER_PARTS) or any(slug(it) in vocabulary.ROLES for it in roles)


def _with_role_apart(maker: Maker) -> Maker:
    """Some systems write "Artist: Claude Monet" and "Sitter: Camille Doncieux"."""
    found = _ROLE_FIRST.fullmatch(maker.name.strip())
    if not found:
        return maker
    is_role = _says(found[1], _OTHER_PARTS | _FORMER | _MAKING) or _is_qualifier(found[1])
    return replace(maker, name=found[2], role=f"{maker.role} {found[1]}") if is_role else maker


def _qualified(maker: Maker) -> str:
    name, qualifier = maker.name.strip(), maker.qualifier.strip()
    if _is_qualifier(maker.suffix):
        name = f"{name} {maker.suffix}"
    if _is_qualifier(qualifier) or not _MAKING.issuperset(name_words(qualifier)):
        is_said = f"-{slug(qualifier)}-" in f"-{slug(name)}-"
        name = name if is_said and "?" not in qualifier else f"{qualifier} {name}"
    person = read_attribution(name)
    if person.hand is not Hand.OWN:
        return name
    if _is_qualifier(maker.role) or _says(maker.role, _FORMER):
        return f"{maker.role} {name}"
    for remark in maker.remarks:
        said = read_attribution(remark)
        if said.hand is not Hand.OWN and len(remark) <= _LONGEST_REMARK:
            if said.words & person.words:
                return _qualified(_with_role_apart(Maker(remark)))
            # As "after a design by" is, and a line of prose is not.
            if len(said.words) <= 2:
                return f"{remark} {name}"
    return name


def _is_qualifier(text: str) -> bool:
    """As "Workshop of" and "the Younger" are."""
    said = read_attribution(text)
    return said.hand is not Hand.OWN or bool(said.generation)


def _says(text: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(name_words(text[:_LONGEST_REMARK]))


def _one_line(text: str) -> str:
    """A line break becomes a comma, which keeps a nationality apart from the name above it."""
    return ", ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
