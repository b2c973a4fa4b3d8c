"""How far a painting lies from an artist's known works, and why.

>>> import brushprint
>>> score = brushprint.load("van-gogh").score("painting.jpg")
>>> isinstance(score, brushprint.Score)
True
"""

# Lazy, so that the command starts quickly.
lazy from brushprint.errors import (
    BrushprintError,
    DataError,
    EncoderError,
    FetchError,
    ModelError,
    PictureError,
    PictureTooLargeError,
    UnsupportedPictureError,
)
lazy from brushprint.images import ImageInfo, Region
lazy from brushprint.images.corners import Corners
lazy from brushprint.models.authentication.model import AuthenticationModel
lazy from brushprint.models.authentication.paper import picture_features
lazy from brushprint.models.authentication.results import (
    Accuracy,
    Caution,
    Contribution,
    Evidence,
    Heatmap,
    ModelInfo,
    Neighbour,
    Recognised,
    Score,
    Standing,
)
lazy from brushprint.models.authentication.together import Disagreement, Together
lazy from brushprint.models.known_works import KnownWork
lazy from brushprint.models.loading import load, load_authentication, load_painters, load_style
lazy from brushprint.models.model import Identity, Model
lazy from brushprint.models.painters.model import PaintersModel
lazy from brushprint.models.painters.results import Painter, Painters
lazy from brushprint.models.style.model import StyleModel
lazy from brushprint.models.style.results import Confidence, Styles, Untrained
lazy from brushprint.search.collection import Collection
lazy from brushprint.search.indexing import update_index
lazy from brushprint.search.records import Hit, Page, Record
lazy from brushprint.search.update import Changes
lazy from brushprint.version import __version__ as __version__

__all__ = [
    "Accuracy",
    "AuthenticationModel",
    "BrushprintError",
    "Caution",
    "Changes",
    "Collection",
    "Confidence",
    "Contribution",
    "Corners",
    "DataError",
    "Disagreement",
    "EncoderError",
    "Evidence",
    "FetchError",
    "Heatmap",
    "Hit",
    "Identity",
    "ImageInfo",
    "KnownWork",
    "Model",
    "ModelError",
    "ModelInfo",
    "Neighbour",
    "Page",
    "Painter",
    "Painters",
    "PaintersModel",
    "PictureError",
    "PictureTooLargeError",
    "Recognised",
    "Record",
    "Region",
    "Score",
    "Standing",
    "StyleModel",
    "Styles",
    "Together",
    "UnsupportedPictureError",
    "Untrained",
    "load",
    "load_authentication",
    "load_painters",
    "load_style",
    "picture_features",
    "update_index",
]
