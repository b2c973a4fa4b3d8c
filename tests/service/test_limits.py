import json
import socket
import time

import psutil
import pytest
from PIL import Image

from scripts.live_service import wait_until
from tests.encoded import saved

MAX_BYTES = 400_000


@pytest.fixture(scope="module")
def strict(paper_service):
    with paper_service(
        BRUSHPRINT_MAX_BYTES=str(MAX_BYTES),
        BRUSHPRINT_MAX_PIXELS="1000000",
        BRUSHPRINT_MAX_BATCH="3",
        BRUSHPRINT_CLIENT_TIMEOUT="1",
    ) as service:
        yield service
        wait_until(lambda: service.held_uploads() == 0)
        assert not list(service.scratch.iterdir())


def test_a_chunked_body_past_the_limit_is_refused_and_not_cut(strict, painting, problem):
    at_the_limit = painting.ljust(MAX_BYTES, b"\0")
    assert strict.client.post("/v1/score", content=iter([at_the_limit])).status_code == 200
    response = strict.client.post("/v1/score", content=iter([at_the_limit, b"\0"]))
    assert "BRUSHPRINT_MAX_BYTES" in problem(response, 413)


def test_a_promised_excess_is_refused_before_it_is_sent(strict, raw):
    assert raw(strict).begin_post("Content-Length: 99000000000").response().status == 413


def test_a_client_that_reads_only_after_sending_still_sees_the_refusal(strict, raw):
    client = raw(strict).begin_post("Content-Length: 30000000")
    client.send(bytes(30_000_000))
    assert client.response().status == 413


def test_a_connection_is_offered_again_only_if_its_body_was_read(strict, painting):
    for model, connection in (("absent", "close"), ("van-gogh-paper", "keep-alive")):
        response = strict.client.post(f"/v1/score?model={model}", content=painting)
        assert response.headers["Connection"] == connection


def test_too_many_pixels_and_too_many_files(strict, painting, problem):
    large = saved(Image.new("L", (1001, 1000)), "PNG")
    assert "BRUSHPRINT_MAX_PIXELS" in problem(strict.client.post("/v1/score", content=large), 413)
    batch = strict.client.post("/v1/score/batch", files=[("image", painting)] * 4)
    assert "at most 3" in problem(batch, 413)


def test_uploads_share_a_budget_of_disk(paper_service, painting, problem, raw):
    size, budget = 390_000, 1_000_000
    # Not `strict`, which would drop the waiting upload after a second.
    with paper_service(BRUSHPRINT_SCRATCH_BYTES=str(budget)) as service:

        def post_batch(count):
            return service.client.post("/v1/score/batch", files=[("image", bytes(size))] * count)

        assert "BRUSHPRINT_SCRATCH_BYTES" in problem(post_batch(3), 413)
        wait_until(lambda: service.held_uploads() == 0)
        waiting = raw(service).begin_post(f"Content-Length: {size}")
        waiting.send(painting.ljust(size - 1, b"\0"))
        # Whichever comes second is refused, so the waiting upload must have its share first.
        wait_until(lambda: sum(service.upload_sizes()) > budget - 2 * size)
        assert "BRUSHPRINT_SCRATCH_BYTES" in problem(post_batch(2), 503)
        assert service.client.post("/v1/score", content=painting).status_code == 200
        waiting.send(b"\0")
        assert waiting.response().status == 200
        assert post_batch(2).status_code == 200


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_ends_early_is_never_scored(strict, raw, painting, chunked):
    promised = len(painting) + 10
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {promised}"
    client = raw(strict).begin_post(framing)
    client.send(b"%x\r\n" % promised * chunked + painting)
    client.socket.shutdown(socket.SHUT_WR)
    assert client.response().status == 400


def test_a_multipart_body_without_its_end_is_never_scored(strict, painting, problem):
    body = b'--b\r\nContent-Disposition: form-data; name="image"\r\n\r\n' + painting
    label = {"Content-Type": "multipart/form-data; boundary=b"}
    assert "cut short" in problem(strict.client.post("/v1/score", content=body, headers=label), 400)


def test_stalled_clients_are_dropped(strict, raw):
    in_the_body, in_the_headers = raw(strict).begin_post("Content-Length: 100"), raw(strict)
    in_the_headers.send(b"POST /v1/score HTTP/1.1\r\nHo")
    assert in_the_body.response().status == 408
    assert in_the_headers.socket.recv(1) == b""


def test_malformed_http_gets_a_problem_too(strict, raw):
    response = raw(strict).begin_post("Content-Length: many").response()
    assert response.headers["Content-Type"] == "application/problem+json"
    assert json.load(response)["status"] == 400


@pytest.mark.parametrize("size", [200_001, 300_000])  # The first fails only when it is flushed.
@pytest.mark.parametrize("as_batch", [False, True])
def test_a_full_disk_is_named_and_passes(strict, painting, problem, size, as_batch):
    upload = painting.ljust(size, b"\0")
    assert len(upload) == size
    (worker,) = strict.workers()
    unlimited = worker.rlimit(psutil.RLIMIT_FSIZE)
    worker.rlimit(psutil.RLIMIT_FSIZE, (200_000, unlimited[1]))
    if as_batch:
        refused = strict.client.post("/v1/score/batch", files=[("image", b"?"), ("image", upload)])
    else:
        refused = strict.client.post("/v1/score", content=upload)
    worker.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert "disk is full" in problem(refused, 507)
    assert strict.client.post("/v1/score", content=painting).status_code == 200


def test_running_out_of_memory_is_named_and_passes(plain, painting, problem):
    large = saved(Image.new("L", (12_000, 12_000), 90), "JPEG")
    assert plain.client.post("/v1/features", content=painting).status_code == 200
    (worker,) = plain.workers()
    unlimited = worker.rlimit(psutil.RLIMIT_AS)
    worker.rlimit(psutil.RLIMIT_AS, (worker.memory_info().vms + (100 << 20), unlimited[1]))
    try:
        refused = plain.client.post("/v1/features", content=large)
    finally:
        worker.rlimit(psutil.RLIMIT_AS, unlimited)
    assert "memory" in problem(refused, 413)
    assert plain.client.post("/v1/score", content=painting).status_code == 200


def test_without_scratch_space_the_service_is_alive_but_not_ready(strict, problem):
    away = strict.scratch.rename(strict.scratch.with_name("away"))
    ready, alive = strict.client.get("/readyz"), strict.client.get("/healthz")
    away.rename(strict.scratch)
    assert "TMPDIR" in problem(ready, 507)
    assert alive.status_code == 200


@pytest.mark.slow
def test_an_upload_may_take_longer_than_gunicorns_30_seconds(plain, painting):
    def trickle():
        for start in range(0, len(painting), step := len(painting) // 35):
            time.sleep(1)
            yield painting[start : start + step]

    assert plain.client.post("/v1/score", content=trickle()).status_code == 200
