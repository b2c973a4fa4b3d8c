import io
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from PIL import Image

from scripts.live_service import running_service
from tests.encoded import saved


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
def painting(shared):
    return min((shared / "paintings/van-gogh").glob("*.jpg")).read_bytes()


@pytest.fixture(scope="session")
def slow_picture(painting):
    """Small to send, and slow to decode."""
    return saved(
        Image.open(io.BytesIO(painting)).resize((900, 900)), "JPEG2000", quality_layers=[20]
    )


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
