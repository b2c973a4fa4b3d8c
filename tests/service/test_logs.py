import json
import logging

import pytest

from brushprint.errors import EncoderError
from scripts.live_service import wait_until
from service.logs import JsonFormatter
from service.problems import problem_of


@pytest.mark.parametrize(
    ("url", "logged"),
    [
        (
            "https://a.example/1.jpg?Expires=9&Signature=s3cret%3D",
            "https://a.example/1.jpg?[query]",
        ),
        ("https://reader:s3cret@a.example/1.jpg", "https://a.example/1.jpg"),
        ("/v1/score?s3cret", "/v1/score?[query]"),
    ],
)
def test_a_traceback_keeps_a_urls_path_and_not_its_secrets(url, logged):
    error = RuntimeError(f"Cannot read '{url}'. Why not?")
    record = logging.makeLogRecord(
        {"msg": "Failed.", "levelname": "ERROR", "exc_info": (RuntimeError, error, None)}
    )
    message = json.loads(JsonFormatter([]).format(record))["message"]
    assert message.endswith(f"Cannot read '{logged}'. Why not?")


def test_the_encoders_files_are_named_in_the_log_and_not_to_the_client(caplog):
    problem = problem_of(EncoderError("/srv/cache/vision.safetensors is damaged."))
    assert problem.status == 503 and "its encoder" in problem.detail
    assert "/srv/cache" in caplog.text and "/srv/cache" not in problem.detail


def test_a_malformed_request_is_logged_without_its_query(plain, raw):
    client = raw(plain)
    client.send(b"GET /v1/unheard-of?token=s3cret\r\n\r\n")
    assert client.response().status == 400
    wait_until(lambda: "unheard-of" in plain.log_file.read_text())
    assert "s3cret" not in plain.log_file.read_text()


def test_a_requests_line_has_the_model_and_the_verdict(plain, painting):
    def posted(route, **body):
        answer = plain.client.post(route, **body)
        lines = [it for it in plain.log() if it.get("request_id") == answer.headers["X-Request-ID"]]
        return answer.json(), lines[-1]

    score, line = posted("/v1/score", content=painting)
    assert (line["model"], line["model_id"]) == ("van-gogh-paper", score["model"]["id"])
    assert (line["verdict"], line["borderline"]) == (score["verdict"], score["borderline"])

    files = [("image", painting), ("image", b"no picture"), ("image", painting)]
    _, line = posted("/v1/score/batch", files=files)
    assert (line["model_id"], line["verdicts"]) == (score["model"]["id"], {score["verdict"]: 2})

    _, line = posted("/v1/score", content=b"no picture")
    assert line["model_id"] == score["model"]["id"] and "verdict" not in line
    assert "model_id" not in posted("/v1/features", content=painting)[1]
