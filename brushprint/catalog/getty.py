"""Terms of the Getty vocabularies, as Linked Art refers to them.

Contains information from the J. Paul Getty Trust's Art & Architecture Thesaurus and Union List of
Artist Names, made available under the ODC Attribution License 1.0.
"""

from brushprint.fetch.documents import Node
from brushprint.names import display_name, same_painter

_STYLES = {
    "abstract-art": (300108127, "Abstract"),
    "abstract-expressionism": (300022099, "Abstract Expressionist"),
    "art-informel": (300022176, "Art Informel"),
    "art-nouveau": (300021430, "Art Nouveau"),
    "baroque": (300021147, "Baroque"),
    "color-field-painting": (300022120, "Color-field"),
    "cubism": (300021495, "Cubist"),
    "early-renaissance": (300021141, "Early Renaissance"),
    "expressionism": (300021502, "Expressionist"),
    "fauvism": (300021300, "Fauve"),
    "high-renaissance": (300021142, "High Renaissance"),
    "impressionism": (300021503, "Impressionist"),
    "magic-realism": (300021351, "Magic Realist"),
    "mannerism": (300021144, "Mannerist"),
    "minimalism": (300065758, "Minimal"),
    "naive-art": (300263555, "naive art"),
    "neoclassicism": (300021477, "Neoclassical"),
    "northern-renaissance": (300252246, "Northern Renaissance"),
    "pointillism": (300419441, "Pointillist"),
    "pop-art": (300022205, "Pop"),
    "post-impressionism": (300021508, "Post-Impressionist"),
    "realism": (300172861, "Realist"),
    "rococo": (300021155, "Rococo"),
    "romanticism": (300172863, "Romantic"),
    "surrealism": (300021512, "Surrealist"),
    "symbolism": (300021514, "Symbolist"),
    "ukiyo-e": (300106769, "Ukiyo-e"),
}
_ARTISTS = {
    "cezanne": (500004793, "Paul Cézanne"),
    "van-gogh": (500115588, "Vincent van Gogh"),
}


def _term(number: int, label: str) -> Node:
    return {"id": f"http://vocab.getty.edu/aat/{number}", "type": "Type", "_label": label}


ACCESSION_NUMBER = _term(300312355, "Accession Number")
ARTIFICIAL_INTELLIGENCE = _term(300456842, "Artificial intelligence")
BRIEF_TEXT = _term(300418049, "Brief Text")
CREATOR_DESCRIPTION = _term(300435446, "Creator Description")
POSSIBLY_BY = _term(300404272, "Possibly By")
PRIMARY_NAME = _term(300404670, "Primary Name")
STYLE = _term(300015646, "Style")


def style_term(name: str) -> Node | None:
    """None for a style of the user's own, which the thesaurus may not have."""
    return {**_term(*_STYLES[name]), "classified_as": [STYLE]} if name in _STYLES else None


def person(artist: str) -> Node:
    for name, (number, label) in _ARTISTS.items():
        if same_painter(artist, name):
            return {
                "id": f"http://vocab.getty.edu/ulan/{number}",
                "type": "Person",
                "_label": label,
            }
    return {"type": "Person", "_label": display_name(artist)}
