"""Which URLs may be fetched."""

import re
from dataclasses import dataclass

from brushprint.errors import DataError, FetchError
from brushprint.fetch.credentials import without_credentials

_ENTRY = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::(?P<port>\d{1,5}))?")


class HostNotAllowedError(FetchError):
    """The URL is no web address, or its host is not listed."""


@dataclass(frozen=True)
class AllowedHosts:
    entries: frozenset[tuple[str, int | None]] | None
    """Hosts, each with its one port or with None for all. None in place of the set allows all."""

    @classmethod
    def parse(cls, text: str) -> AllowedHosts:
        """Read `host` and `host:port` entries, parted by commas or spaces."""
        return cls(frozenset(map(_entry, text.replace(",", " ").lower().split())))

    def allows(self, host: str, port: int) -> bool:
        return self.entries is None or not self.entries.isdisjoint({(host, None), (host, port)})


ANY_HOST = AllowedHosts(None)


def _entry(text: str) -> tuple[str, int | None]:
    match = _ENTRY.fullmatch(text)
    if not match:
        raise DataError(
            f"{without_credentials(text)!r} is no host. Write iiif.example.org or "
            "iiif.example.org:8182, with no scheme, path or wildcard."
        )
    return match["ipv6"] or match["name"], int(match["port"]) if match["port"] else None
