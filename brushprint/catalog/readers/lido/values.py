"""Text and terms, which LIDO may give in several languages and with one preferred."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from brushprint.names import name_key

_PREFERRED = {"preferred", "lido00169"}
_ALTERNATE = {"alternate", "alternative", "lido00170"}


def text(element: Element | None) -> str:
    return " ".join((element.text or "").split()) if element is not None else ""


def texts(parent: Element, path: str) -> list[str]:
    """The preferred first and the alternative last; among equals, those in English first."""

    def rank(element: Element) -> tuple[bool, bool, bool]:
        preference = term_key(element.get("pref", ""))
        return preference in _ALTERNATE, not is_english(element), preference not in _PREFERRED

    return list(filter(None, map(text, sorted(parent.iterfind(path), key=rank))))


def first(parent: Element, *paths: str) -> str:
    """The best text at the first of the paths that has any."""
    return next((found for path in paths for found in texts(parent, path)), "")


def is_english(element: Element) -> bool:
    return element.get("lang", "").lower().startswith("en")


def term_key(term: str) -> str:
    """The same for "Production" and "http://terminology.lido-schema.org/eventType/production"."""
    return name_key(term.rpartition("/")[2][:200])


def terms(concepts: Iterable[Element]) -> list[str]:
    """The words and ids of concepts, in the forms of both LIDO 1.0 and 1.1."""
    parts = (part for concept in concepts for part in concept.iter())
    return list(filter(None, (text(part) or part.get("about", "") for part in parts)))
