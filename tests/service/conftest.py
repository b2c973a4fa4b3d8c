import io
import re
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from PIL import Image

from brushprint.cli import main
from scripts.live_service import running_service
from service.app import create_app
from tests.encoded import saved
from tests.pictures import painting_jpeg


@pytest.fixture(scope="session")
def paper_service():
    """Start a service that needs no encoder."""
    return lambda *options, **environment: running_service(
        *options, BRUSHPRINT_BUILT_IN_MODELS="van-gogh-paper", **environment
    )


@pytest.fixture(scope="session")
def plain(paper_service):
    """A service with the default limits, for tests that do it no harm."""
    with paper_service() as service:
        yield service


@pytest.fixture(scope="session")
def painting():
    return painting_jpeg()


@pytest.fixture(scope="session")
def markup():
    return "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="session")
def index(painting, markup, tmp_path_factory):
    folder, index = (
        tmp_path_factory.mktemp("collection"),
        tmp_path_factory.mktemp("index") / "index",
    )
    for name, picture in {
        "harvest": painting,
        markup: painting_jpeg(1),
        "garden": painting_jpeg(2),
    }.items():
        (folder / f"{name}.jpg").write_bytes(picture)
    assert main(["index", str(folder), "--out", str(index)]) == 0
    return index


@pytest.fixture(scope="session")
def museum(index):
    """The default models and a collection of three, behind the key "sesame"."""
    settings = {"BRUSHPRINT_API_KEYS": "sesame", "BRUSHPRINT_SHARE_FILES": "1"}
    with running_service("--index", index, "--workers", 1, **settings) as service:
        service.client.headers["Authorization"] = "Bearer sesame"
        yield service


@pytest.fixture(scope="session")
def slow_picture(painting):
    """Small to send, and slow to decode."""
    return saved(
        Image.open(io.BytesIO(painting)).resize((900, 900)), "JPEG2000", quality_layers=[20]
    )


@pytest.fixture(scope="session")
def routes():
    """The method and a path of every route under /v1."""
    found = [
        (method, re.sub("<.*>", "van-gogh-paper", rule.rule.replace("<int:id>", "1")))
        for rule in create_app().url_map.iter_rules()
        if rule.rule.startswith("/v1")
        for method in rule.methods & {"GET", "POST"}
    ]
    assert len(found) > 10
    return found


class RawClient:
    """For requests that a proper client would not send."""

    def __init__(self, service):
        self.socket = socket.create_connection(("127.0.0.1", service.client.base_url.port), 60)
        self.send = self.socket.sendall

    def begin_post(self, *headers):
        lines = ["POST /v1/score HTTP/1.1", "Host: localhost", *headers, "", ""]
        self.send("\r\n".join(lines).encode())
        return self

    def response(self):
        response = HTTPResponse(self.socket)
        response.begin()
        return response


@pytest.fixture
def raw():
    with ExitStack() as sockets:

        def connect(service):
            client = RawClient(service)
            sockets.enter_context(client.socket)
            return client

        yield connect


@pytest.fixture(scope="session")
def problem():
    """Check that a response is a problem with this status, and give its detail."""

    def detail(response, status):
        assert response.status_code == status, response.text
        assert response.headers["Content-Type"] == "application/problem+json"
        assert response.json()["status"] == status
        return response.json()["detail"]

    return detail
