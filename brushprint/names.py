"""Names as people type them and registrars write them."""

import html
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum
from functools import lru_cache

from brushprint import name_vocabulary as vocabulary

_LONGEST_NAME = 500
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_NUMERALS = ("i", "ii", "iii", "iv")
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?!\d)")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|\x1b\[[\d;]*m")
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{2})(?=[A-Z\d])")
"""Between the words of a folder's name, such as "VanGogh2"."""
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_LIFE_DATES = re.compile(
    r"(\b(c|ca|b|d|fl|born|died|active)\b\.?\s*)?"
    r"(\d{4}(/\d+)?\??\s*[-–—]\s*(ca?\.\s*)?\d{0,4}\??|(?<=[,.] )\d{4})"
)
_PLACES_AND_DATES = re.compile(
    r",[^\d,()]{2,40} \d{4} ?[-–—](?! ?(c|ca|circa|um|vers|after|before|nach|vor|na)\b)"
    r"[^\d,()]{3,40} \d{4}"
)
"""As in ", Paris 1840 - Giverny 1926"."""
_ABOUT = r"(?:(?:c|ca|circa|um|vers)\.? ?)?"
_NO_BIRTH = re.compile(
    r"(\b(active|fl|documented|died|tätig|gestorben|actif|mort|werkzaam)\b[^(),;]*"
    rf"|(\bd\.?|[†\-–—]) ?{_ABOUT})$"
)
"""What stands before a first year that is not that of the birth."""
_AFTER_A_YEAR = re.compile(rf"\b(after|apres|nach|dopo|efter) {_ABOUT}\d+")
_COMPOUND = re.compile(rf"(?<=[a-z]{{4}})(?=({'|'.join(vocabulary.COMPOUNDED)})\b)")
_PHRASE = re.compile(r"[^,;()\[\]\n]+")
_JOINED = ("van", "von", "de", "da")
"""Particles that are typed as one word with the name, as in "vangogh"."""
_TITLES = ("sir", "dame")
_ORDINAL = re.compile(r"\d\w*|[xvi]+(e|eme)?")
_USUAL_NAMES = {
    frozenset(other.split()): frozenset(usual.split())
    for usual, others in vocabulary.OTHER_NAMES.items()
    for other in others.split(", ")
}
_BORN = {frozenset(name.split()): year for name, year in vocabulary.BORN.items()}
_MISSPELT = 0.75
"""The likeness, as difflib measures it, from which two words may be one: "Gogh" and "Gohg"."""


def name_words(name: str) -> list[str]:
    """The words, in lower case and without accents or punctuation."""
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    unaccented = re.sub("[\u0300-\u036f]", "", plain)
    letters = (" " if unicodedata.category(mark)[0] in "PZC" else mark for mark in unaccented)
    return "".join(letters).split()


def slug(name: str) -> str:
    """The words joined by hyphens. Unlike `name_key`, it tells "1926.41" from "192.641"."""
    return "-".join(name_words(name))


def name_key(name: str) -> str:
    """The same for "Van Gogh" and "van_gogh", and for "Naïve Art" and "NaiveArt"."""
    letters = (mark for mark in "".join(name_words(name)) if unicodedata.category(mark)[0] != "S")
    return "".join(letters).replace("colour", "color")


_ACCENTED = {name_key(word): word for word in vocabulary.ACCENTED}


def display_name(name: str) -> str:
    """`van-gogh` as "van Gogh". A name with capitals, such as "Cézanne", is written already."""
    spaced = " ".join(name.replace("_", " ").split())
    if spaced != spaced.lower():
        return spaced
    words = spaced.split(" " if " " in spaced else "-")
    return " ".join(map(_capitalised, words))


def _capitalised(word: str) -> str:
    if word in _NUMERALS:
        return word.upper()
    if word in vocabulary.PARTICLES and word not in ("d", "l"):
        return word
    return "-".join(_ACCENTED.get(part, part.capitalize()) for part in word.split("-"))


class Hand(Enum):
    """Whose hand an attribution says the work is by."""

    OWN = "own"
    UNCERTAIN = "uncertain"
    """As in "attributed to", "and workshop" or a question mark."""
    OTHER = "other"
    """As in "after", "workshop of" or "circle of"."""


@dataclass(frozen=True)
class Attribution:
    """A name taken apart."""

    words: frozenset[str]
    """Those that tell the person: no particles, dates, qualifiers or generation."""
    hand: Hand
    qualifiers: frozenset[str]
    """Those that put the work in another hand, such as "workshop"."""
    generation: int | None
    """1 for the Elder, 2 for the Younger."""
    born: int | None

    @property
    def known_as(self) -> str | None:
        """The one word that names this painter, if it is one of the few whom one word names."""
        for word in sorted(self.words & vocabulary.KNOWN_AS.keys()):
            others = vocabulary.KNOWN_AS[word].split()
            if self.words <= {word, *others, *(other[0] for other in others)}:
                return word
        return None

    @property
    def person(self) -> frozenset[str]:
        """The words of the usual name: the same for "Titian" and "Tiziano Vecellio"."""
        word = self.known_as
        usual = frozenset([word]) if word else _USUAL_NAMES.get(self.words, self.words)
        is_namesake = not self.generation and born_apart(self.born, _BORN.get(usual))
        return usual | {"namesake"} if is_namesake else usual


class Match(Enum):
    """What the name on a work says of one artist."""

    SAME = "same"
    ATTRIBUTED = "attributed"
    """It names the artist, with a doubt: neither the artist's own work nor a rival's."""
    ASSOCIATED = "associated"
    """It names the artist, to say that someone else made the work."""
    AMBIGUOUS = "ambiguous"
    """It may be the artist's name or a namesake's: shorter, longer, or spelled a little apart."""
    DIFFERENT = "different"


@lru_cache(maxsize=4096)
def read_attribution(name: str) -> Attribution:
    """Take apart a name such as "Workshop of Bruegel, Pieter, the Elder (c. 1525–1569)"."""
    name = _RUN_TOGETHER.sub(" ", html.unescape(_MARKUP.sub(" ", name[:_LONGEST_NAME]))).casefold()
    name = _PHRASE.sub(_without_school, _COMPOUND.sub(" ", name.replace("&", " and ")))
    undated = _BRACKETS.sub(lambda found: "," if _is_dated(found[0]) else found[0], name)
    undated = _LIFE_DATES.sub(",", _PLACES_AND_DATES.sub(",", undated))
    first, *rest = (" ".join(name_words(part)) for part in re.split(r"[,;(\[\n|+]", undated))
    parts = [first, *(part for part in rest if not _is_description(part.split()))]
    text = " ".join(filter(None, parts))

    # A qualifier may share its brackets with the dates, where "after 1650" is none.
    whole = _AFTER_A_YEAR.sub("", " ".join(name_words(name)))
    doubts = _found(vocabulary.UNCERTAIN_HAND, whole)
    qualifiers = frozenset(_found(vocabulary.OTHER_HAND, _without(doubts, whole)))
    hand = Hand.OTHER if qualifiers else Hand.UNCERTAIN if doubts or "?" in undated else Hand.OWN
    if hand is not Hand.OWN:
        text = _without([*doubts, *vocabulary.OTHER_HAND, *vocabulary.QUALIFIER_LINKS], text)

    stated = _found(vocabulary.GENERATIONS, whole)
    generation = vocabulary.GENERATIONS[stated[0]] if stated else None
    text = _without_honours(_without(stated, text))
    for ending, number in vocabulary.CLOSING_GENERATIONS.items():
        if text.endswith(f" {ending}"):
            text, generation = text.removesuffix(ending), number
    born = _birth(name) if undated != name else None
    return Attribution(_telling_words(text), hand, qualifiers, generation, born)


def _telling_words(text: str) -> frozenset[str]:
    return frozenset(map(name_key, text.split())) - {"", *_TITLES, *vocabulary.PARTICLES}


def _without_school(phrase: re.Match[str]) -> str:
    """The "Dutch School" after a name is a nationality, and no "school of"."""
    words = name_words(phrase[0])
    others = [word for word in words if word not in vocabulary.SCHOOL]
    is_origin = len(words) == 2 and len(others) == 1 and others[0] in vocabulary.ORIGINS
    return others[0] if is_origin else phrase[0]


def _without_honours(text: str) -> str:
    for honour in vocabulary.HONOURS:
        rest = text.removesuffix(f" {honour}")
        if rest != text and len(_telling_words(rest)) > 1:
            text = rest
    return text


def _is_dated(text: str) -> bool:
    return bool(_YEAR.search(text) or _found(vocabulary.CENTURY, " ".join(name_words(text))))


def _birth(name: str) -> int | None:
    year = _YEAR.search(name)
    return int(year[0]) if year and not _NO_BIRTH.search(name[: year.start()]) else None


def _is_description(words: list[str]) -> bool:
    """As "Dutch painter" and "born in France" are."""
    return vocabulary.DESCRIPTIONS.issuperset(words) or words[0] in vocabulary.LIFE_EVENTS


def first_year(text: str) -> int | None:
    """The first year in a date such as "c. 1888", "1888–89" or "12/06/1889"."""
    found = _YEAR.search(text)
    return int(found[0]) if found else None


def _found(phrases: Iterable[str], text: str) -> list[str]:
    return [phrase for phrase in phrases if f" {phrase} " in f" {text} "]


def _without(phrases: Iterable[str], text: str) -> str:
    for phrase in _found(phrases, text):
        text = f" {text} ".replace(f" {phrase} ", " ").strip()
    return text


def names_nobody(name: str) -> bool:
    """True for "Unknown", "anoniem" and "?"."""
    words = " ".join(name_words(_BRACKETS.sub("", name[:_LONGEST_NAME])))
    return not name_key(name) or words in vocabulary.NOBODY


def names_no_person(name: str) -> bool:
    """True also for "Anonymous, Flemish", "Italian School" and "French, 18th century"."""
    name = name[:_LONGEST_NAME]
    words = read_attribution(name).words
    is_several = " ".join(name_words(name)) in vocabulary.SEVERAL
    if is_several or names_nobody(name) or not words.isdisjoint(vocabulary.UNKNOWN):
        return True
    first = set(name_words(re.split(r"[,(\[\n]", name)[0]))
    # After the origin may come any town, as in "Italian, Siena". But "French, Jared" is a person.
    if first.isdisjoint(vocabulary.ORIGINS_AS_SURNAMES) and not first.isdisjoint(
        vocabulary.ORIGINS
    ):
        words &= first
    if words.isdisjoint((*vocabulary.ORIGINS, *vocabulary.CENTURY)):
        return words <= vocabulary.DESCRIPTIONS
    others = words - {*vocabulary.DESCRIPTIONS, *vocabulary.CENTURY, *vocabulary.SCHOOL_WORDS}
    return all(map(_ORDINAL.fullmatch, others))


def match_name(name: str, artist: str) -> Match:
    """What the name on a work says of the artist.

    >>> match_name("Gogh, Vincent van (1853–1890)", "van-gogh")
    <Match.SAME: 'same'>
    """
    theirs, ours = read_attribution(name), read_attribution(artist)
    written_alike = bool(name_key(artist)) and name_key(name) == name_key(artist)
    person = Match.SAME if written_alike else _match_person(theirs, ours)
    # "Van Gogh after Millet" names two painters, and the qualifier may be about either.
    names_another = person is Match.AMBIGUOUS and len(theirs.words) > len(ours.words)
    if person is Match.DIFFERENT or (names_another and theirs.hand is Hand.OTHER):
        return person
    if (theirs.hand, theirs.qualifiers) != (ours.hand, ours.qualifiers):
        return Match.ATTRIBUTED if theirs.hand is Hand.UNCERTAIN else Match.ASSOCIATED
    return person


def same_painter(first: str, second: str) -> bool:
    """True for "Gauguin" and "paul-gauguin", or "Gogh, Vincent van" and "van-gogh"."""
    return match_name(first, second) is Match.SAME


def may_be_painter(name: str, artist: str) -> bool:
    """True also for a namesake, and for "attributed to" and "circle of" the artist."""
    return match_name(name, artist) is not Match.DIFFERENT


def mentions(text: str, artist: str) -> bool:
    """Whether free text, such as a file's name, names the artist, and not as "after" or "not"."""
    said, ours = read_attribution(text), read_attribution(artist)
    if said.hand is Hand.OTHER or not (said.words and ours.words):
        return False
    whole = ours.words <= said.words or ours.known_as in said.words
    return whole or said.words <= ours.words or same_painter(text, artist)


def born_apart(first: int | None, second: int | None) -> bool:
    """Sources differ by some years on when an old master was born."""
    return bool(first and second and abs(first - second) > 10)


def _match_person(first: Attribution, second: Attribution) -> Match:
    if not (first.words and second.words):
        return Match.DIFFERENT
    if first.generation and second.generation and first.generation != second.generation:
        return Match.DIFFERENT
    if first.known_as and second.known_as and first.known_as != second.known_as:
        return Match.DIFFERENT
    if first.person == second.person:
        in_doubt = born_apart(first.born, second.born) or first.generation != second.generation
        return Match.AMBIGUOUS if in_doubt else Match.SAME
    alike = _within(first.words, second.words) or _within(second.words, first.words)
    return Match.AMBIGUOUS if alike else Match.DIFFERENT


def _within(shorter: frozenset[str], longer: frozenset[str]) -> bool:
    """Whether each word of one name may stand for a word of the other, not all by initials."""
    spelled = {word for word in shorter if any(_alike(word, other) for other in longer)}
    named = {word for word in longer if word.isalpha()}
    initials = {word for word in shorter if word[0] in named or word in {it[0] for it in named}}
    return any(len(word) > 1 for word in spelled) and spelled | initials == shorter


def _alike(word: str, other: str) -> bool:
    if word == other or min(len(word), len(other)) < 4 or not (word + other).isalpha():
        return word == other
    shorter, longer = sorted((word, other), key=len)
    joined = longer.endswith(shorter) and longer.removesuffix(shorter).endswith(_JOINED)
    return joined or SequenceMatcher(None, word, other).ratio() >= _MISSPELT
