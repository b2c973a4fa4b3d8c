"""Names, statements and their classes, as every Linked Art entity has them."""

from brushprint.fetch.documents import Node, each, id_of, text, type_of

CONTEXT = "https://linked.art/ns/v1/linked-art.json"
MEDIA_TYPE = f'application/ld+json;profile="{CONTEXT}"'

_PRIMARY_NAME = ("300404670", "primary name")
_ENGLISH = ("300388277", "english")


def is_object(document: Node) -> bool:
    return type_of(document) in ("HumanMadeObject", "ManMadeObject")


def has_term(node: Node, terms: tuple[str, ...], key: str = "classified_as") -> bool:
    """`terms` are the ends of ids, such as AAT numbers, and labels in lower case.

    An aggregator gives each term an id of its own, and the thesaurus's as `equivalent`.
    """
    for term in each(node.get(key)):
        equivalents = each(term.get("equivalent")) if isinstance(term, dict) else []
        ends = {id_of(it).rpartition("/")[2] for it in (term, *equivalents)}
        if not {*ends, label_of(term).lower()}.isdisjoint(terms):
            return True
    return False


def label_of(node: Node | str) -> str:
    return "" if isinstance(node, str) else text(node.get("_label") or node.get("notation"))


def name_of(node: Node) -> str:
    """The primary name, in English if there are several. `_label` is a note for developers."""
    names = [name for name in each(node.get("identified_by")) if type_of(name) == "Name"]
    names = sorted(english_first(names), key=lambda name: not has_term(name, _PRIMARY_NAME))
    return next(filter(None, (text(name.get("content")) for name in names)), label_of(node))


def english_first(nodes: list[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: not has_term(node, _ENGLISH, "language"))
