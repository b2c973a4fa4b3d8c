"""What is loaded."""

from dataclasses import asdict, dataclass
from typing import Any

from brushprint.images import FORMATS, limits
from brushprint.images.folders import PICTURE_SUFFIXES, SYSTEM_FOLDERS
from brushprint.images.picture import READING_REVISION
from brushprint.models.kinds import AUTHENTICATION
from brushprint.models.model import Model
from brushprint.names import display_name
from service.queries import Arguments, Query
from service.routes.blueprint import Blueprint
from service.runtime import runtime

blueprint = Blueprint("models", "The models being served, and the service's limits.")


@dataclass(frozen=True)
class ModelSummary:
    name: str
    method: str
    id: str
    artist: str | None
    artist_label: str | None
    """The artist's name as people write it."""


@dataclass(frozen=True)
class Overview:
    models: list[ModelSummary]
    default: str
    limits: dict[str, int]
    formats: list[str]
    picture_suffixes: list[str]
    """The files of a folder that count as pictures, whether or not they can be read."""
    system_folders: list[str]
    """Folders whose pictures are another program's thumbnails or litter."""
    reading_revision: int
    """Rises when pictures are decoded or framed differently, which can change a verdict."""
    index: bool
    index_styles: list[str]
    """The trained styles of the model that made the index, which need not be a served one."""


@blueprint.get("/models")
@blueprint.query(Query)
@blueprint.answers(Overview)
def overview(_: Arguments) -> Overview:
    """List the models, the limits and the formats, and say whether there is an index."""
    service = runtime()
    return Overview(
        models=[_summary(name, model) for name, model in service.registry.models.items()],
        default=service.registry.default,
        limits=asdict(limits()) | {"max_batch": service.settings.max_batch},
        formats=list(FORMATS),
        picture_suffixes=sorted(PICTURE_SUFFIXES),
        system_folders=sorted(SYSTEM_FOLDERS),
        reading_revision=READING_REVISION,
        index=service.collection is not None,
        index_styles=[] if service.collection is None else service.collection.trained_styles,
    )


@blueprint.get("/models/<name>")
@blueprint.query(Query)
@blueprint.may_answer("application/json", {"type": "object"})
def card(_: Arguments, name: str) -> dict[str, Any]:
    """Show a model's card. An artist's has `known_distances`, out of fold, by kind of work."""
    return runtime().registry.get(name).describe(in_full=True)


def _summary(name: str, model: Model) -> ModelSummary:
    artist = AUTHENTICATION.require(model).artist if AUTHENTICATION.includes(model) else None
    label = artist and display_name(artist)
    return ModelSummary(name, model.info.method, model.info.id, artist, label)
