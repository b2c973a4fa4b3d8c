"""What is searched for, and how much each part counts."""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Vector
from brushprint.search.header import Header
from brushprint.search.vectors import joined

# Cosines with a text vary about a third as much as cosines between pictures do.
_TEXT_WEIGHT, _EXAMPLE_WEIGHT, _STYLE_WEIGHT = 3.0, 1.0, 0.3


@dataclass(frozen=True)
class Query:
    text: str = ""
    text_embedding: Vector | None = None
    example: Vector | None = None
    style: str | None = None
    style_is_from_text: bool = False
    """The text names the style, so a caption that holds the text needs no guess at its style."""
    example_id: int | None = None
    """The entry that is the example, and so no result."""

    @property
    def weights(self) -> Vector:
        """Of the text, the example and the style. They sum to 1."""
        given = [part is not None for part in (self.text_embedding, self.example, self.style)]
        weights = np.array([_TEXT_WEIGHT, _EXAMPLE_WEIGHT, _STYLE_WEIGHT]) * given
        return np.asarray(weights / weights.sum())

    def vector(self, header: Header) -> Vector:
        """Its product with an entry's vector is the entry's score, captions apart."""
        embedding, styles = np.zeros(header.width), np.zeros(len(header.styles))
        *weights, style_weight = self.weights
        for part, weight in zip((self.text_embedding, self.example), weights, strict=True):
            if part is not None:
                embedding += weight * part
        if self.style is not None:
            styles[header.styles.index(self.style)] = style_weight
        return joined(embedding, styles)
