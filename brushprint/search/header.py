"""What an index's vectors mean: the embedding, then a score for each style."""

import json
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import apsw
import msgspec

from brushprint.features.extraction import FORMAT_1, Extraction

if TYPE_CHECKING:
    from brushprint.models.style.model import StyleModel


@dataclass(frozen=True)
class Header:
    extraction: Extraction
    """How the entries were measured, and so how every query must be."""
    model_id: str
    trained_styles: list[str]
    untrained_styles: list[str]
    aliases: dict[str, list[str]]
    """Other names of a style."""

    @property
    def styles(self) -> list[str]:
        return self.trained_styles + self.untrained_styles

    @property
    def width(self) -> int:
        """The embedding's part of a vector."""
        return self.extraction.encoder.description.width


def header_for(model: StyleModel) -> Header:
    card = model.card
    return Header(model.extraction, model.info.id, card.styles, card.untrained_styles, card.aliases)


def read_header(database: apsw.Connection) -> Header:
    fields = json.loads(database.execute("SELECT json FROM header").get)
    if database.pragma("user_version") == 1:
        fields["extraction"] = asdict(FORMAT_1)
    return msgspec.convert(fields, Header)


def write_header(database: apsw.Connection, header: Header) -> None:
    database.execute("UPDATE header SET json = ?", (json.dumps(asdict(header)),))
