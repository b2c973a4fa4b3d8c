"""The least that a learned model must do for a picture: decode it, and run its encoder once."""

import brushprint
from brushprint.features.fusion_channels import EXTRACTION
from brushprint.features.view import View
from brushprint.images import open_picture

VERDICT = brushprint.load().card.extraction
"""How the default model measures a picture."""
OTHERS = EXTRACTION
"""How the other built-in models do, and those that `train` makes."""


def encoded(source, extraction):
    """The whole picture is given as the area, or the finder would add a pass of its own."""
    picture = open_picture(source)
    return View(picture, picture.whole).encoding_for(extraction)
