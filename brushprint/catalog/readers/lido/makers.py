"""Whom a LIDO record gives as the maker."""

from xml.etree.ElementTree import Element

from brushprint.bylines import Maker, byline
from brushprint.catalog.readers.lido.values import first, term_key, terms, texts
from brushprint.names import name_key

_MAKING_WORDS = (
    "lido00007, lido00012, production, creation, expression creation, execution, herstellung, "
    "hergestellt, entstehung, ausführung, geistige schöpfung, gemalt, gezeichnet, vervaardiging, "
    "productie, creatie, fabrication, produzione, creazione, producción, creación, produção, "
    "produktion, tillverkning, tillkomst, valmistus"
)
_MAKING = frozenset(map(name_key, _MAKING_WORDS.split(", ")))
"""The types of event in which a work is made, as against bought, restored or shown."""


def attribution(description: Element) -> str:
    events = filter(_is_making, description.iterfind("eventWrap/eventSet/event"))
    return byline(_maker(actor) for event in events for actor in event.iterfind("eventActor"))


def _is_making(event: Element) -> bool:
    return not _MAKING.isdisjoint(map(term_key, terms(event.iterfind("eventType"))))


def _maker(actor: Element) -> Maker:
    qualifier = "actorInRole/attributionQualifierActor"
    return Maker(
        first(
            actor,
            "actorInRole/actor/nameActorSet/appellationValue",
            "displayActorInRole",
            "actorInRole/displayActor",
        ),
        first(actor, qualifier, f"{qualifier}/term", f"{qualifier}/Concept/prefLabel"),
        role=first(actor, "actorInRole/roleActor/term", "actorInRole/roleActor/Concept/prefLabel"),
        remarks=texts(actor, "displayActorInRole"),
    )
