"""gunicorn's threaded worker, made safe against slow starts, stuck work and stalled clients."""

import contextlib
import json
import os
import socket
import struct
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from http import HTTPStatus
from typing import Any

from gunicorn import util
from gunicorn.arbiter import Arbiter
from gunicorn.workers.gthread import TConn, ThreadWorker

from brushprint.errors import BrushprintError

_LINGER_SECONDS = 10


class Worker(ThreadWorker):  # type: ignore[misc]
    seat: int

    def load_wsgi(self) -> None:
        """Keep up the heartbeat while loading: a first start downloads the encoder."""
        util.write_error = _write_problem
        with ThreadPoolExecutor(1) as loader:
            loading = loader.submit(self.app.wsgi)
            while not wait([loading], timeout=0.5).done:
                super().notify()
                if not (self.alive and self.is_parent_alive()):
                    os._exit(0)
        try:
            self.application = loading.result()
        except BrushprintError as error:
            self.log.error("%s", error)
            os._exit(Arbiter.APP_LOAD_ERROR)  # The master then stops, and does not try again.
        self.wsgi = self._respond
        self.log.info("Ready at %s", self.sockets[0])

    def notify(self) -> None:
        """A thread cannot be stopped, so a worker with one stuck in a decoder makes way."""
        limit = self.app.settings.work_timeout
        if self.application.extensions["runtime"].queue.longest_running() > limit:
            self.log.error("A picture took over %d s (BRUSHPRINT_WORK_TIMEOUT); restarting.", limit)
            os._exit(1)
        super().notify()

    def handle_quit(self, *_: object) -> None:
        os._exit(0)  # Ctrl-C. An orderly exit would wait for every thread's client.

    def accept(self, listener: socket.socket) -> None:
        """Hesitate, so that a worker with fewer connections gets there first."""
        if self.cfg.workers > 1:
            time.sleep(min(self.nr_conns, 10) / 1000)
        super().accept(listener)

    def handle(self, conn: TConn) -> Any:
        if not conn.initialized:
            # Set in the kernel, because gunicorn keeps resetting Python's own timeout.
            timeout = struct.pack("ll", self.app.settings.client_timeout, 0)
            for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                conn.sock.setsockopt(socket.SOL_SOCKET, option, timeout)
        keep_open = super().handle(conn)
        if not keep_open:
            _linger(conn.sock)
        return keep_open

    def _respond(self, environ: dict[str, Any], start_response: Any) -> Any:
        """Honour the application's `Connection: close`, which gunicorn drops."""

        def start(status: str, headers: list[tuple[str, str]]) -> Any:
            if ("Connection", "close") in headers:
                start_response.__self__.force_close()
            return start_response(status, headers)

        return self.application(environ, start)


def _linger(client: socket.socket) -> None:
    """Let a client finish sending, so that it reads an early refusal and not a reset.

    gunicorn does so too, but for 64 KB only, and on the thread that accepts connections.
    """
    with contextlib.suppress(OSError):
        util.close_graceful(client.dup(), timeout=_LINGER_SECONDS, max_drain=sys.maxsize)
        client.shutdown(socket.SHUT_RDWR)


def _write_problem(client: socket.socket, status: int, reason: str, message: str) -> None:
    """In place of gunicorn's HTML page for a request that is not valid HTTP."""
    title = HTTPStatus(status).phrase
    detail = f"{message or reason}. Correct the request, and send it again."
    body = json.dumps({"type": "about:blank", "title": title, "status": status, "detail": detail})
    head = (
        f"HTTP/1.1 {status} {title}\r\nConnection: close\r\n"
        f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    util.write_nonblock(client, (head + body).encode())
