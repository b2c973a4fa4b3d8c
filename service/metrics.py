"""Prometheus metrics, summed over the workers."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from brushprint.models.authentication.results import Judgement
from service.answers import note_verdict

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
_THRESHOLDS = (0.1, 0.25, 0.5, 0.75, 0.9, 1, 1.1, 1.25, 1.5, 2, 3, 5, 10)

REQUESTS = Counter("brushprint_requests", "Requests answered.", ["route", "status"])
REQUEST_SECONDS = Histogram(
    "brushprint_request_seconds", "Time to answer, upload included.", ["route"], buckets=_SECONDS
)
STAGE_SECONDS = Histogram(
    "brushprint_stage_seconds",
    "Time in each stage: upload, fetch, queue, open, decode, model.",
    ["stage"],
    buckets=_SECONDS,
)
REJECTIONS = Counter(
    "brushprint_rejections", "Requests, and pictures of a batch, that got an error.", ["reason"]
)
VERDICTS = Counter("brushprint_verdicts", "Verdicts given.", ["model", "verdict", "borderline"])
RELATIVE_DISTANCE = Histogram(
    "brushprint_relative_distance",
    "Distance over threshold, which compares across versions of a model.",
    ["model"],
    buckets=_THRESHOLDS,
)
MODEL_LOADS = Counter(
    "brushprint_model_loads", "Files of the models folder, loaded or refused.", ["model", "outcome"]
)
MODEL_FILE_REFUSED = Gauge(
    "brushprint_model_file_refused",
    "1 while a model's file does not load.",
    ["model"],
    multiprocess_mode="livemax",
)
JOBS = Gauge("brushprint_jobs", "Pictures queued or being worked on.", multiprocess_mode="livesum")


def counted[Judged: Judgement](score: Judged) -> Judged:
    note_verdict(score)
    VERDICTS.labels(score.model.name, score.verdict, str(score.borderline).lower()).inc()
    if score.threshold > 0:
        RELATIVE_DISTANCE.labels(score.model.name).observe(score.distance / score.threshold)
    return score


def exposition() -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
