"""Every request gets an id, a line in the log and a count in the metrics."""

import logging
import re
import secrets
import time

from flask import Response, g, request

from service import metrics
from service.answers import Answers, answers
from service.logs import request_id

log = logging.getLogger(__name__)
_USABLE_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_QUIET_ROUTES = {"/healthz", "/readyz", "/metrics"}


def begin() -> None:
    g.started = time.perf_counter()
    g.answers = Answers()
    answers.set(g.answers)
    offered = request.headers.get("X-Request-ID", "")
    request_id.set(offered if _USABLE_ID.fullmatch(offered) else secrets.token_hex(16))


def finish(response: Response) -> Response:
    seconds = time.perf_counter() - g.started
    # The route and not the URL: a client cannot fill the metrics, or put its key in the log.
    route = request.url_rule.rule if request.url_rule else "unknown"
    metrics.REQUESTS.labels(route, response.status_code).inc()
    metrics.REQUEST_SECONDS.labels(route).observe(seconds)
    if route not in _QUIET_ROUTES or response.status_code != 200:
        fields = {
            "method": request.method,
            "route": route,
            "status": response.status_code,
            "seconds": round(seconds, 4),
            "bytes": g.get("spooled"),
            "client": request.remote_addr,
            **g.answers.log_fields(),
        }
        log.info("request", extra={"fields": fields})
    response.headers["X-Request-ID"] = request_id.get() or ""
    return response
