"""Telling a picture of a work's whole front from other views of it, by its label."""

import re

from brushprint.fetch.iiif.lighting import is_technical

_DETAIL = re.compile(r"\b(d[eé]tail|dettaglio|particolare|detalle|detalj|ausschnitt|close.up)\b")
_BACK = re.compile(
    r"\b(verso|reverse|revers|reverso|achterzijde|achterkant|rückseite|baksida|bagside)\b"
    r"|[–(,] ?back\)?$"
)


def is_detail(title: str) -> bool:
    return bool(_DETAIL.search(title.lower()))


def is_back(title: str) -> bool:
    return bool(_BACK.search(title.lower()))


def is_other_view(label: str) -> bool:
    """For a file's name or a view's label, where "back" means the back wherever it stands."""
    words = re.findall(r"[^\W\d_]+", label.lower())
    spaced = " ".join(words)
    return "back" in words or is_back(spaced) or is_detail(spaced) or is_technical(label)
