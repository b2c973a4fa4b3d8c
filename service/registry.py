"""The models being served, by name."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from brushprint.errors import ModelError
from brushprint.features.view import View
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.kinds import AUTHENTICATION, PAINTERS, STYLE, Kind, kind_of
from brushprint.models.loading import built_in_paths, load
from brushprint.models.model import Model
from service.answers import note_model

if TYPE_CHECKING:
    from brushprint.models.painters.results import Painters
    from brushprint.models.style.results import Styles

_ROUTES = {
    AUTHENTICATION.noun: "/v1/score",
    STYLE.noun: "/v1/styles",
    PAINTERS.noun: "/v1/attribute",
}


class UnknownModelError(ModelError):
    """No model is served under that name."""


def load_built_in(names: Sequence[str]) -> Iterator[Model]:
    """The named built-in models, or else all of them."""
    paths = built_in_paths()
    if unknown := set(names) - set(paths):
        raise ModelError(
            f"BRUSHPRINT_BUILT_IN_MODELS names {', '.join(sorted(unknown))}. "
            f"Choose from: {', '.join(paths)}."
        )
    return (load(paths[name]) for name in names or paths)


class Registry:
    """A request takes its model once, and a reload swaps `models` whole: no answer mixes two."""

    def __init__(self, built_in: Mapping[str, Model], default: str) -> None:
        self._built_in = built_in
        self.models = built_in
        self.default = default

    def serve_also(self, models: Mapping[str, Model]) -> None:
        """Serve these beside the built-in models, in place of those given before."""
        self.models = {**self._built_in, **models}

    def require_default(self) -> None:
        if self.default not in self.models:
            raise ModelError(
                f"The default model {self.default!r} is not loaded. "
                f"Set BRUSHPRINT_DEFAULT_MODEL to one of: {', '.join(self.models)}."
            )

    def get(self, name: str) -> Model:
        models = self.models
        if name not in models:
            raise UnknownModelError(
                f"There is no model {name!r}. Choose one of: {', '.join(models)}."
            )
        return models[name]

    def authentication(self, name: str | None) -> AuthenticationModel:
        return self.of_kind(AUTHENTICATION, name or self.default)

    def of_kind[OfKind: Model](self, kind: Kind[OfKind], name: str | None) -> OfKind:
        model = self.get(name or kind.default)
        note_model(model.info)
        try:
            return kind.require(model)
        except ModelError as error:
            route = _ROUTES.get(kind_of(model.info.method).noun, "its own route; /docs lists them")
            raise ModelError(f"{error} Or use {model.info.name} at {route}.") from error

    def default_styles(self, view: View) -> Styles | None:
        """The picture's styles, for answers that can do without them."""
        model = self.models.get(STYLE.default)
        return STYLE.require(model).score(view) if model and STYLE.includes(model) else None

    def default_painters(self, view: View) -> Painters | None:
        """The picture's likeliest painters, for answers that can do without them."""
        model = self.models.get(PAINTERS.default)
        return PAINTERS.require(model).score(view) if model and PAINTERS.includes(model) else None
