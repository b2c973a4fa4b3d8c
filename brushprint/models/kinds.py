"""The table of the kinds of model. A new kind, or a new method, is one row here."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from brushprint.errors import ModelError
from brushprint.models.artifact import Artifact
from brushprint.models.model import Model

if TYPE_CHECKING:
    from brushprint.models.authentication.model import AuthenticationModel
    from brushprint.models.painters.model import PaintersModel
    from brushprint.models.style.model import StyleModel


@dataclass(frozen=True)
class Kind[OfKind: Model]:
    noun: str
    default: str
    """The built-in model that is used when none is named."""
    methods: Mapping[str, str]
    """For each tag that a card's `method` may hold, the module whose `build` makes the model.

    It is imported when it is met, so that no model waits for another's libraries.
    """

    def includes(self, model: Model) -> bool:
        return model.info.method in self.methods

    def require(self, model: Model) -> OfKind:
        if not self.includes(model):
            raise ModelError(
                f"{model.info.name} is {kind_of(model.info.method).noun}. "
                f"Name {self.noun}, such as {self.default}."
            )
        return cast(OfKind, model)


AUTHENTICATION: Kind[AuthenticationModel] = Kind(
    "an artist's model",
    "van-gogh",
    {
        "fusion": "brushprint.models.authentication.fusion",
        "paper": "brushprint.models.authentication.paper",
    },
)
STYLE: Kind[StyleModel] = Kind(
    "a style model", "styles", {"style": "brushprint.models.style.model"}
)
PAINTERS: Kind[PaintersModel] = Kind(
    "a model of many painters", "painters", {"painters": "brushprint.models.painters.model"}
)
KINDS: tuple[Kind[Any], ...] = (AUTHENTICATION, STYLE, PAINTERS)


def kind_of(method: str) -> Kind[Any]:
    for kind in KINDS:
        if method in kind.methods:
            return kind
    raise ValueError(f"unknown method {method}")


def build(name: str, artifact: Artifact) -> Model:
    module = import_module(kind_of(artifact.method).methods[artifact.method])
    model: Model = module.build(name, artifact)
    return model
