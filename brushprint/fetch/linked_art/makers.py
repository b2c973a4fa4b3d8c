"""Whom a Linked Art record gives as the maker."""

from collections.abc import Iterator
from dataclasses import replace

from brushprint.bylines import Maker, byline
from brushprint.fetch.documents import Node, each, text, type_of
from brushprint.fetch.linked_art.terms import english_first, has_term, label_of, name_of

_CREATOR_DESCRIPTION = ("300435446", "creator description", "producer-description")
_DESCRIPTION = ("300435416", "300435417")
"""The Rijksmuseum's classes for the same line."""
_MACHINE_MADE = ("300456842",)
_LONGEST_DESCRIPTION = 200


def attribution(record: Node) -> str:
    wholes = each(record.get("produced_by"))
    productions = [*wholes, *(part for whole in wholes for part in each(whole.get("part")))]
    stated = [line for production in productions for line in _descriptions(production)]
    # A record that names no maker may still describe one, suggest one, or name a model.
    return (
        byline(maker for production in productions for maker in _makers(production, stated))
        or byline(map(Maker, stated[:1]))
        or byline(maker for production in productions for maker in _suggested(production))
        or byline(maker for production in productions for maker in _imitated(production))
    )


def _makers(production: Node, stated: list[str]) -> Iterator[Maker]:
    role = " ".join(map(label_of, each(production.get("classified_as"))))
    for actor in _entities(production, "carried_out_by"):
        yield Maker(name_of(actor), role=role, remarks=[*_descriptions(production), *stated])


def _descriptions(production: Node) -> list[str]:
    statements = english_first(_entities(production, "referred_to_by"))
    kinds = (*_CREATOR_DESCRIPTION, *_DESCRIPTION)
    lines = (text(it.get("content")) for it in statements if has_term(it, kinds))
    return [line for line in lines if 0 < len(line) <= _LONGEST_DESCRIPTION]


def _suggested(production: Node) -> Iterator[Maker]:
    """Those in assignments such as "Possibly By". A machine's guess is not the catalogue's."""
    for assignment in _entities(production, "attributed_by") + _entities(production, "assigned_by"):
        if has_term(assignment, _MACHINE_MADE, "technique"):
            continue
        labels = filter(None, map(label_of, each(assignment.get("classified_as"))))
        qualifier = next(labels, "attributed to")
        for assigned in _entities(assignment, "assigned"):
            is_actor = type_of(assigned) in ("Person", "Group")
            makers = [Maker(name_of(assigned))] if is_actor else _makers(assigned, [])
            yield from (replace(maker, qualifier=qualifier) for maker in makers)


def _imitated(production: Node) -> Iterator[Maker]:
    models = _entities(production, "influenced_by")
    return (Maker(name_of(model), "after") for model in models if type_of(model) == "Person")


def _entities(node: Node, key: str) -> list[Node]:
    """Leaves out those given by a bare URI."""
    return [value for value in each(node.get(key)) if isinstance(value, dict)]
