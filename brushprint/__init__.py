"""How far a painting lies from an artist's known works, and why.

>>> import brushprint
>>> score = brushprint.load("van-gogh").score("painting.jpg")
>>> isinstance(score, brushprint.Score)
True
"""

__version__ = "0.2.0"

# Each name is imported when it is first used, so that the command starts quickly.
_EXPORTS = {
    "errors": "BrushprintError DataError EncoderError FetchError ModelError PictureError "
    "PictureTooLargeError UnsupportedPictureError",
    "images": "ImageInfo Region",
    "images.corners": "Corners",
    "models.authentication.model": "AuthenticationModel",
    "models.authentication.paper": "picture_features",
    "models.authentication.results": "Accuracy Caution Contribution Evidence Heatmap ModelInfo "
    "Neighbour Recognised Score Standing",
    "models.authentication.together": "Disagreement Together",
    "models.known_works": "KnownWork",
    "models.loading": "load load_authentication load_painters load_style",
    "models.model": "Identity Model",
    "models.painters.model": "PaintersModel",
    "models.painters.results": "Painter Painters",
    "models.style.model": "StyleModel",
    "models.style.results": "Confidence Styles Untrained",
    "search.collection": "Collection",
    "search.records": "Hit Page Record",
    "search.indexing": "update_index",
    "search.update": "Changes",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
