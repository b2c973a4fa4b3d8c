"""For the orchestrator and the monitoring. None of these needs a key or waits for the queue."""

import tempfile

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST
from werkzeug.exceptions import ServiceUnavailable

from brushprint.search.index_file import reading
from service.metrics import exposition
from service.routes.blueprint import Blueprint
from service.runtime import runtime
from service.uploads import needing_disk

blueprint = Blueprint("probes", "Health and metrics; no key is needed.", url_prefix=None)
_STATUS = {"type": "object", "properties": {"status": {"type": "string"}}}


@blueprint.get("/healthz")
@blueprint.may_answer("application/json", _STATUS)
def health() -> dict[str, str]:
    """Say that a worker is alive."""
    return {"status": "ok"}


@blueprint.get("/readyz")
@blueprint.may_answer("application/json", _STATUS)
def readiness() -> dict[str, str]:
    """Say that every route can answer: the models, any index, and room for an upload."""
    service = runtime()
    if service.registry.default not in service.registry.models:
        raise ServiceUnavailable("The default model has left the models folder. Put it back.")
    if service.collection is not None:
        with reading(service.collection.path):
            pass  # Opening it is the check.
    with needing_disk(), tempfile.TemporaryFile(buffering=0) as trial:
        trial.write(b"?")
    return {"status": "ready"}


@blueprint.get("/metrics")
@blueprint.may_answer("text/plain", {"type": "string"})
def metrics() -> Response:
    """Give Prometheus metrics, summed over the workers."""
    return Response(exposition(), content_type=CONTENT_TYPE_LATEST)
