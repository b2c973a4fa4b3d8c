"""What the `metadata` of a manifest or canvas says of the object. Its labels are free text."""

import re

from brushprint.bylines import byline, joined
from brushprint.fetch.documents import Node, each, text, texts
from brushprint.headings import HEADINGS
from brushprint.names import name_key

_OBJECT_NUMBER = re.compile(r"(object|accession|inventory) ?(number|no\.?):?", re.IGNORECASE)
_ARTIST_LABELS = [name_key(heading) for heading in HEADINGS["artist"]]


def object_number(node: Node) -> str:
    numbers = (pair for pair in _pairs(node) if _OBJECT_NUMBER.fullmatch(text(pair.get("label"))))
    return text(next(numbers, {}).get("value"))


def attribution(node: Node) -> str:
    labelled = [(set(map(name_key, texts(pair.get("label")))), pair) for pair in _pairs(node)]
    for wanted in _ARTIST_LABELS:
        if values := [text(pair.get("value")) for labels, pair in labelled if wanted in labels]:
            return joined(map(byline, values))
    return ""


def _pairs(node: Node) -> list[Node]:
    return [pair for pair in each(node.get("metadata")) if isinstance(pair, dict)]
