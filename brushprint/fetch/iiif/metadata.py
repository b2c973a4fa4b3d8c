"""What the `metadata` of a manifest or canvas says of the object. Its labels are free text."""

import html
import re
from collections.abc import Sequence

from brushprint.bylines import Maker, byline
from brushprint.columns import heading_key
from brushprint.fetch.documents import Node, each, storable, text, texts, texts_in_one_language
from brushprint.headings import HEADINGS

_OBJECT_NUMBER = re.compile(r"(object|accession|inventory) ?(number|no\.?):?", re.IGNORECASE)
# In IIIF, "Attribution" is the usual label of the picture's credit.
_ARTIST_LABELS = [label for label in HEADINGS["artist"] if label != "attribution"]
_LINE_BREAK = re.compile(r"<br\b[^<>]*>|</p>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def object_number(node: Node) -> str:
    numbers = (pair for pair in _pairs(node) if _OBJECT_NUMBER.fullmatch(text(pair.get("label"))))
    return text(next(numbers, {}).get("value"))


def attribution(node: Node) -> str:
    labelled: dict[str, list[str]] = {}
    for pair in _pairs(node):
        for label in dict.fromkeys(map(heading_key, texts(pair.get("label")))):
            labelled.setdefault(label, []).extend(
                map(_plain, texts_in_one_language(pair.get("value")))
            )
    if not labelled:
        return ""

    def values(labels: Sequence[str]) -> list[str]:
        return next(filter(None, (labelled.get(heading_key(label)) for label in labels)), [])

    qualifier, remarks = " ".join(values(HEADINGS["artist_prefix"])), values(["attribution"])
    # "People" may be those depicted, unless each has a role, as in "Artist: Claude Monet".
    names = values(_ARTIST_LABELS) or [name for name in values(["people"]) if ": " in name]
    return byline(Maker(name, qualifier, remarks=remarks) for name in names)


def _pairs(node: Node) -> list[Node]:
    return [pair for pair in each(node.get("metadata")) if isinstance(pair, dict)]


def _plain(value: str) -> str:
    """A value may be HTML."""
    return storable(html.unescape(_TAG.sub("", _LINE_BREAK.sub("\n", value))))
