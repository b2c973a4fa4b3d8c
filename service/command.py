"""`brushprint serve`."""

import argparse
import ipaddress
import os
import socket
from pathlib import Path

from brushprint.errors import BrushprintError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (%(default)s)")
    parser.add_argument(
        "--workers", type=int, metavar="N", help="processes (one for every four cores)"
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
    # Requests are the unit of parallel work. Set before NumPy starts a pool of its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from brushprint.settings import threads
    from service.capacity import memory_limit, plan
    from service.server import Server
    from service.settings import read_settings

    if arguments.workers is not None and arguments.workers < 1:
        raise BrushprintError(f"--workers is {arguments.workers}. Give 1 or more.")
    if arguments.models and not arguments.models.is_dir():
        raise BrushprintError(f"{arguments.models} is no folder. Give --models a folder of models.")
    settings = read_settings()
    capacity = plan(threads(), memory_limit(), arguments.workers)
    os.environ["BRUSHPRINT_THREADS"] = str(capacity.cores)
    may_be_public = bool(settings.keys) or arguments.allow_unauthenticated
    listener = _listen(arguments.host, arguments.port, may_be_public)
    Server(listener, settings, capacity, arguments.models, arguments.index).run()
    return 0


def _listen(host: str, port: int, may_be_public: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = host if family == socket.AF_INET6 else socket.gethostbyname(host)
        if not (may_be_public or ipaddress.ip_address(address).is_loopback):
            raise BrushprintError(
                f"Anyone who can reach {address} could use the service, as no keys are set. "
                "Set BRUSHPRINT_API_KEYS, or pass --allow-unauthenticated."
            )
        return socket.create_server((address, port), family=family, backlog=2048)
    except (OSError, OverflowError, ValueError) as error:
        raise BrushprintError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from error
