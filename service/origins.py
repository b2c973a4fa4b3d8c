"""Without keys, the service must not answer other web sites through a visitor's browser.

A site can call the service's address, and the browser then names that site as the origin. Or it
can point its own name at that address (DNS rebinding), and the browser sends that name as `Host`.
"""

import ipaddress
import re
import socket
from dataclasses import dataclass

from werkzeug.exceptions import Forbidden
from werkzeug.wrappers import Request

from brushprint.errors import BrushprintError

_AUTHORITY = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+?)\.?)(?::\d+)?", re.ASCII)
_PRIVATE_SUFFIXES = (".local", ".localdomain", ".internal", ".home.arpa", ".svc")
"""Public DNS has no such names, so no web site can own one."""
_REMEDY = "add its name to BRUSHPRINT_SERVER_NAMES, or set BRUSHPRINT_API_KEYS"


@dataclass(frozen=True)
class OwnNames:
    """The names by which the service's own users reach it, at any port."""

    listed: frozenset[str]
    """BRUSHPRINT_SERVER_NAMES: a proxy's, for example."""
    machine: frozenset[str]
    on_network: bool
    """Whether it listens beyond loopback, where other machines call it by a private name."""

    @classmethod
    def of(cls, listed: list[str], host: str, on_network: bool) -> OwnNames:
        """From BRUSHPRINT_SERVER_NAMES and `--host`."""
        if wrong := [entry for entry in listed if not _name_in(entry)]:
            raise BrushprintError(
                f"BRUSHPRINT_SERVER_NAMES has {wrong[0]!r}. "
                "Write a name such as brushprint.example.org, with no scheme, path or wildcard."
            )
        machine = {_name_in(host), _name_in(socket.gethostname()) if on_network else ""} - {""}
        return cls(frozenset(map(_name_in, listed)), frozenset(machine), on_network)

    def __contains__(self, name: str) -> bool:
        if (
            name in self.listed | self.machine
            or _is_address(name)
            or f".{name}".endswith(".localhost")
        ):
            return True
        is_private = name.endswith(_PRIVATE_SUFFIXES) or bool(name and "." not in name)
        return self.on_network and is_private


def require_own_host(request: Request, names: OwnNames) -> None:
    host = request.headers.get("Host")  # Every browser sends one.
    if host is not None and _name_in(host) not in names:
        raise Forbidden(
            f"This service has no keys, so it does not answer to the Host {host[:200]!r}. "
            f"Call it as localhost or by its IP address. To use another host, {_REMEDY}."
        )


def require_own_origin(request: Request, names: OwnNames) -> None:
    if not _is_from_own_page(request, names):
        origin = request.headers.get("Origin", "another site")
        raise Forbidden(
            f"This service has no keys, so it refuses requests from other web pages "
            f"(the origin is {origin[:200]}). Use its own page, or a program such as curl. "
            f"If the service is behind a proxy, {_REMEDY}."
        )


def _is_from_own_page(request: Request, names: OwnNames) -> bool:
    """Also true of a request that no page made."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if site in {"cross-site", "same-site"}:  # Another port of localhost is the same "site".
        return False
    if origin is None:
        return True
    authority = origin.lower().partition("://")[2]  # Empty for the origin "null".
    if authority and authority == request.headers.get("Host", "").lower():
        return True
    # A proxy may have rewritten `Host`. Over TLS, the browser itself vouches for the page.
    is_vouched_for = site == "same-origin" and origin.startswith("https://")
    return is_vouched_for or _name_in(authority) in names.listed


def _name_in(authority: str) -> str:
    """The name or address in `host[:port]`, or "" if that is malformed."""
    match = _AUTHORITY.fullmatch(authority.lower())
    return (match["ipv6"] or match["name"]) if match else ""


def _is_address(name: str) -> bool:
    """An address is never looked up, so it cannot be rebound."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
