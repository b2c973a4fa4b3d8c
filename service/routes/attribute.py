"""Who painted it."""

from brushprint.models.kinds import PAINTERS
from brushprint.models.painters.results import Painters
from service.pictures import task_for
from service.queries import Arguments, ModelQuery
from service.routes.blueprint import PICTURE_BODY, Blueprint
from service.runtime import runtime

blueprint = Blueprint("painters", "The likeliest painters of a picture.")


@blueprint.post("/attribute")
@blueprint.query(ModelQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.answers(Painters)
def attribute(query: Arguments) -> Painters:
    """Rank the painters whom a model knows, best first, with the probability of none of them."""
    model = runtime().registry.of_kind(PAINTERS, query["model"])
    return task_for(model, model.score, query["region"]).on_upload()
