"""`brushprint serve`."""

import argparse
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from brushprint.errors import BrushprintError
from service.environment import keep_blas_to_one_thread


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (%(default)s)")
    parser.add_argument(
        "--workers",
        type=int,
        metavar="N",
        help="processes (one for every four cores, memory allowing)",
    )
    parser.add_argument(
        "--models",
        type=Path,
        metavar="DIR",
        help="also serve each NAME.brushprint there as NAME, and follow changes",
    )
    parser.add_argument("--index", type=Path, metavar="PATH", help="an index to search")
    parser.add_argument(
        "--allow-unauthenticated",
        action="store_true",
        help="listen beyond loopback although no API keys are set",
    )


def run(arguments: argparse.Namespace) -> int:
    _require_unix()
    keep_blas_to_one_thread()
    from brushprint.settings import threads
    from service.capacity import memory_limit, plan
    from service.server import Server
    from service.settings import read_settings

    if arguments.workers is not None and arguments.workers < 1:
        raise BrushprintError(f"--workers is {arguments.workers}. Give 1 or more.")
    if arguments.models and not arguments.models.is_dir():
        raise BrushprintError(f"{arguments.models} is no folder. Give --models a folder of models.")
    host, port = arguments.host, arguments.port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with _listening_on(host, port):
        address = host if family == socket.AF_INET6 else socket.gethostbyname(host)
        on_network = not ipaddress.ip_address(address).is_loopback
    settings = read_settings(host, on_network, arguments.models, arguments.index)
    if on_network and not (settings.keys or arguments.allow_unauthenticated):
        raise BrushprintError(
            f"Anyone who can reach {address} could use the service, as no keys are set. "
            "Set BRUSHPRINT_API_KEYS, or pass --allow-unauthenticated."
        )
    capacity = plan(threads(), memory_limit(), arguments.workers, settings.built_in_models)
    with _listening_on(host, port):
        listener = socket.create_server((address, port), family=family, backlog=2048)
    Server(listener, settings, capacity).run()
    return 0


def _require_unix() -> None:
    try:
        import fcntl  # noqa: F401
        import resource  # noqa: F401
    except ImportError as error:
        raise BrushprintError(
            "`serve` needs Linux or macOS, because its web server, gunicorn, does not run on "
            "Windows. Run it in WSL or with Docker, or use `brushprint score`, which needs neither."
        ) from error


@contextmanager
def _listening_on(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, OverflowError, ValueError) as error:
        raise BrushprintError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from error
