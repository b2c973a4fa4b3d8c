"""From a built-in name or a path to a model."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from brushprint.errors import ModelError
from brushprint.existence import exists
from brushprint.models.artifact import SUFFIX, read_artifact
from brushprint.models.kinds import AUTHENTICATION, PAINTERS, STYLE, build
from brushprint.models.model import Model

if TYPE_CHECKING:
    from brushprint.models.authentication.model import AuthenticationModel
    from brushprint.models.painters.model import PaintersModel
    from brushprint.models.style.model import StyleModel

BUILT_IN_FOLDER = Path(__file__).with_name("builtin")
DEFAULT_MODEL, DEFAULT_STYLE_MODEL = AUTHENTICATION.default, STYLE.default


def built_in_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN_FOLDER.glob(f"*{SUFFIX}"))}


def load(model: str | os.PathLike[str] = DEFAULT_MODEL) -> Model:
    """Load a model of any kind: a built-in one by its name, or an artifact by its path.

    >>> import brushprint
    >>> model = brushprint.load("van-gogh")
    >>> model.info.method
    'fusion'
    >>> model.score("painting.jpg").artist
    'van-gogh'
    """
    built_in = built_in_paths()
    path = built_in.get(model, Path(model)) if isinstance(model, str) else Path(model)
    if not exists(path):
        raise ModelError(
            f"There is no model {os.fspath(model)!r}. "
            f"Give the path of an artifact, or one of: {', '.join(built_in)}."
        )
    artifact = read_artifact(path)
    try:
        return build(path.name.removesuffix(SUFFIX), artifact)
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{path} holds no model that this release can use ({error!r}). "
            "Upgrade Brushprint, or train the model again."
        ) from error


def load_authentication(model: str | os.PathLike[str] = DEFAULT_MODEL) -> AuthenticationModel:
    """Like `load`, but refuse any other kind than an artist's model.

    >>> import brushprint
    >>> brushprint.load_authentication("van-gogh-paper").card.artist
    'van-gogh'
    """
    return AUTHENTICATION.require(load(model))


def load_style(model: str | os.PathLike[str] = DEFAULT_STYLE_MODEL) -> StyleModel:
    """Like `load`, but refuse any other kind than a style model.

    >>> import brushprint
    >>> "baroque" in brushprint.load_style().card.styles
    True
    """
    return STYLE.require(load(model))


def load_painters(model: str | os.PathLike[str] = PAINTERS.default) -> PaintersModel:
    """Like `load`, but refuse any other kind than a model of many painters.

    >>> import brushprint
    >>> brushprint.load_painters().card.painters["paul-cezanne"]
    'Paul Cézanne'
    """
    return PAINTERS.require(load(model))
