"""What the encoder already knows of the artist and of imitations, asked in words.

A few imitations teach little about the next generator. These directions give the embedding's
scores a start that does not depend on them.
"""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Matrix, Vector
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.encoder.text import embed_texts
from brushprint.models.authentication.likeness import Projection

_OWN = ("a painting by {}", "an oil painting by {}, museum collection", "a drawing by {}")
_CONTRASTS = (
    (
        "an ai generated image in the style of {}",
        "stable diffusion art in the style of {}",
        "a photo with a {} filter, neural style transfer",
        "digital painting in {} style",
        "midjourney {} style painting",
    ),
    ("an original oil painting on canvas in a museum", "a 19th century painting"),
)
_COPIES = (
    "a hand-painted reproduction of a painting by {}",
    "a modern painting in the style of {}, for sale",
    "after {}, oil painting replica",
    "a student's acrylic painting inspired by {}",
    "fan art, homage to {}",
)


@dataclass(frozen=True)
class Prompts:
    """Directions in the embedding's code, each from a contrast toward the artist."""

    learned: Matrix
    """Shape (code length, 2). The data decides how much each one counts."""
    against_copies: Vector
    """This one counts in any case, since few users have real copies to learn from."""


def prompt_directions(artist: str, projection: Projection, encoder: Encoder) -> Prompts:
    name = artist.replace("-", " ").replace("_", " ")
    own, *contrasts = (
        embed_texts([prompt.format(name) for prompt in prompts], encoder).mean(axis=0)
        for prompts in (_OWN, *_CONTRASTS, _COPIES)
    )
    directions = np.linalg.lstsq(projection.axes.T, (own - np.array(contrasts)).T)[0]
    directions = directions.astype(np.float32)
    return Prompts(directions[:, :-1], directions[:, -1])
