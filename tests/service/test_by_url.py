import threading
from contextlib import contextmanager
from wsgiref.simple_server import make_server

import pytest
from werkzeug.utils import redirect
from werkzeug.wrappers import Request, Response


@contextmanager
def web_server(answer):
    """Give its address, and the paths that it was asked for."""
    asked = []

    @Request.application
    def application(request):
        asked.append(request.path)
        return answer(request)

    with make_server("127.0.0.1", 0, application) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.fixture(scope="module")
def unlisted(painting):
    with web_server(lambda _: Response(painting)) as server:
        yield server


@pytest.fixture(scope="module")
def museum(painting, unlisted):
    answers = {
        "/painting": Response(painting),
        "/moved": redirect(f"http://{unlisted[0]}/painting"),
        "/large": Response(painting.ljust(500_000)),
    }
    with web_server(lambda request: answers.get(request.path, Response(status=404))) as server:
        yield server[0]


@pytest.fixture(scope="module")
def score_at(paper_service, museum):
    with paper_service(BRUSHPRINT_ALLOWED_HOSTS=museum, BRUSHPRINT_MAX_BYTES="400000") as service:
        yield lambda url, **query: service.client.post("/v1/score", json={"url": url}, params=query)


def test_a_listed_hosts_picture_scores_as_its_upload_does(score_at, museum, plain, painting):
    uploaded = plain.client.post("/v1/score", content=painting)
    assert score_at(f"http://{museum}/painting").json() == uploaded.json()


def test_an_unlisted_host_is_never_asked(score_at, museum, unlisted, plain, problem):
    host, asked = unlisted
    assert problem(score_at(f"http://{host}/painting"), 403)
    assert problem(score_at(f"http://{museum}/moved"), 403)
    by_default = plain.client.post("/v1/score", json={"url": f"http://{host}/painting"})
    assert "BRUSHPRINT_ALLOWED_HOSTS" in problem(by_default, 403)
    assert asked == []


def test_failures_say_whose_they_are(score_at, museum, problem):
    assert "404" in problem(score_at(f"http://{museum}/absent"), 502)
    assert problem(score_at(f"http://{museum}/large"), 413)
    assert '"url"' in problem(score_at(42), 400)


def test_the_museum_forms(score_at, museum, plain, painting):
    record = plain.client.post("/v1/score?format=linked-art", content=painting)
    assert record.headers["Content-Type"].startswith("application/ld+json")
    assert record.json()["type"] == "HumanMadeObject"
    page = score_at(f"http://{museum}/painting", format="annotation")
    assert page.json()["type"] == "AnnotationPage"
    assert f"http://{museum}/painting" in page.text
