"""Telling a photograph in ordinary light from an X-ray or other technical image.

IIIF has no property for this, so free-text labels must do.
"""

import re

_TECHNICAL_WORDS = re.compile(
    r"\bx ?rays?\b|radiogra|radiogr[aá]f|r[oöø]e?ntgen|\bra(?:yons|yos|ggi|ios) x\b|рентген"
    r"|infra ?r|инфракрас|reflect[oa]gra|r[eé]fle[ck]togra|riflettogra|ultra ?viol|fluores[cz]"
    r"|false colou?r|(?:multi|hyper) ?spe[ck]tral|(?:raking|transmitted) light|strijklicht"
    r"|streiflicht|durchlicht|lumi[eè]re rasante|luce radente|x ?[線线光]|赤外|紫外|红外"
)
_ABBREVIATIONS = re.compile(r"(?<![A-Za-z])(?:[NF]?IR|SWIR|IR[RF]|IRFC|UV[AFLR]?|XRF?)(?![A-Za-z])")
_VISIBLE_WORDS = re.compile(
    r"\b(?:vis|visible|visibile|natural|normal|daylight|colou?r|rgb|white light"
    r"|zichtbaar|sichtbar\w*|normallicht|naturelle)\b"
)


def is_technical(label: str) -> bool:
    """In a title, abbreviations count only in capitals: "Ir." is a Dutch engineer."""
    return bool(_TECHNICAL_WORDS.search(_words(label)) or _ABBREVIATIONS.search(label))


def is_visible(label: str) -> bool:
    return bool(_VISIBLE_WORDS.search(_words(label)))


def _words(label: str) -> str:
    return re.sub(r"[\W_]+", " ", label.lower())
