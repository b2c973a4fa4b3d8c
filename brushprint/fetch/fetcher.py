"""Polite HTTP: listed hosts only, few requests at a time, and pauses when a server asks."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime

import httpx2 as httpx
from socksio import SOCKSError

from brushprint.errors import FetchError
from brushprint.fetch.client import new_client, proxy_settings
from brushprint.fetch.credentials import without_credentials
from brushprint.fetch.hosts import AllowedHosts, HostNotAllowedError

REQUESTS_PER_HOST = 4
MAX_REDIRECTS = 5
SILENCE_SECONDS = 30.0
FAILURES_OF_A_DEAD_HOST = 16

_PORTS = {"http": 80, "https": 443}
_OUTAGE_STATUSES = {502, 503, 504}
_TRANSIENT_STATUSES = {408, 425, 429, 500, *_OUTAGE_STATUSES}


class RefusedError(FetchError):
    """The server will not serve this URL, so asking again is pointless."""


class TransientError(FetchError):
    """The server may well deliver later."""

    def __init__(self, message: str, worth_retrying: bool = True) -> None:
        super().__init__(f"{message} Try again later.")
        self.worth_retrying = worth_retrying


@dataclass
class _Host:
    slots: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(REQUESTS_PER_HOST)
    )
    quiet_until: float = 0
    failures_in_a_row: int = 0

    @property
    def may_recover(self) -> bool:
        return self.failures_in_a_row < FAILURES_OF_A_DEAD_HOST


class Fetcher:
    """Connections, and what each host has asked of us. Shared by threads."""

    def __init__(self, hosts: AllowedHosts) -> None:
        self._allowed = hosts
        self._hosts: dict[tuple[str, int], _Host] = {}
        self._client: httpx.Client | None = None
        self._opening = threading.Lock()

    def close(self) -> None:
        if self._client:
            self._client.close()

    @contextmanager
    def request(
        self, method: str, url: str, deadline: float, accept: str = "*/*"
    ) -> Iterator[httpx.Response]:
        """One attempt, through any redirects, at a successful response whose body is unread."""
        target = url
        for _ in range(MAX_REDIRECTS + 1):
            with self._exchange(method, target, deadline, accept) as response:
                if response.next_request is None:
                    yield response
                    return
                target = str(response.next_request.url)
        raise RefusedError(f"{url} redirects more than {MAX_REDIRECTS} times. Check the address.")

    def _opened_client(self) -> httpx.Client:
        # Made on first use, so that a faulty proxy setting is no bar to a list of local files.
        with self._opening:
            self._client = self._client or new_client()
            return self._client

    @contextmanager
    def _exchange(
        self, method: str, url: str, deadline: float, accept: str
    ) -> Iterator[httpx.Response]:
        host, client = self._host(url), self._opened_client()
        with host.slots:
            if max(host.quiet_until, time.monotonic()) >= deadline:
                raise FetchError(f"The server of {url} is too busy or too slow. Try again later.")
            time.sleep(max(0, host.quiet_until - time.monotonic()))
            patience = min(SILENCE_SECONDS, max(0.1, deadline - time.monotonic()))
            try:
                request = client.build_request(
                    method, url, headers={"Accept": accept}, timeout=patience
                )
                with closing(client.send(request, stream=True)) as response:
                    _check_status(response, host)
                    yield response
            except (httpx.RequestError, httpx.InvalidURL, UnicodeError, SOCKSError) as error:
                host.failures_in_a_row += 1
                raise TransientError(
                    f"{url} could not be fetched ({_reason(error)}).", host.may_recover
                ) from error

    def _host(self, url: str) -> _Host:
        # The client's own parser reads the URL, so what is checked is what would be called.
        try:
            parts = httpx.URL(url)
            name, port = parts.host, parts.port or _PORTS[parts.scheme]
        except httpx.InvalidURL, KeyError, UnicodeError:
            name, port = "", 0
        if not name or parts.scheme not in _PORTS or port >= 2**16:
            shown = without_credentials(url)[:200]
            raise HostNotAllowedError(f"{shown!r} is no web address. Give an http(s) URL.")
        if parts.userinfo:
            raise HostNotAllowedError(
                f"A URL of {name} holds a login, which is not sent. Give a public or signed URL."
            )
        if not self._allowed.allows(name, port):
            raise HostNotAllowedError(
                f"The host {name} (port {port}) is not among the allowed hosts. "
                "Have it listed, or supply the picture as a file."
            )
        return self._hosts.setdefault((name, port), _Host())


def _reason(error: Exception) -> str:
    reason = "no answer in time" if isinstance(error, httpx.TimeoutException) else str(error)
    settings = proxy_settings()
    return f"{reason}; check the proxy in {settings}" if settings else reason


def _check_status(response: httpx.Response, host: _Host) -> None:
    status = response.status_code
    pause = _seconds(response.headers.get("Retry-After", ""))
    is_down = status in _OUTAGE_STATUSES and not pause
    host.failures_in_a_row = host.failures_in_a_row + 1 if is_down else 0
    if response.is_success or response.next_request:
        return
    answer = f"{response.url} answered {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status not in _TRANSIENT_STATUSES:
        raise RefusedError(f"{answer}. Check the address, and that it needs no login.")
    host.quiet_until = max(host.quiet_until, time.monotonic() + pause)
    raise TransientError(f"{answer}.", host.may_recover)


def _seconds(retry_after: str) -> float:
    """`Retry-After` is a number of seconds or a date (RFC 9110, 10.2.3)."""
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
