"""The URIs that records and annotations carry."""

import re
from urllib.parse import quote

from brushprint.catalog.subject import Subject

DEFAULT_BASE_URI = "https://example.org/brushprint/"
OBJECTS, VISUAL_ITEMS, ANNOTATIONS = "linked-art", "visual-items", "annotations"
"""Folders of the output, and so the paths below the base URI."""


def is_web_address(text: str) -> bool:
    return bool(re.match(r"https?://[^/?#\s]", text))


def document_uri(base_uri: str, folder: str, subject: Subject) -> str:
    return as_uri(f"{base_uri.rstrip('/')}/{folder}/{subject.name}.json")


def as_uri(address: str) -> str:
    """The address without its fragment, and with what a URI may not hold percent-encoded."""
    scheme, _, rest = address.partition("#")[0].partition("://")
    host, slash, path = rest.partition("/")
    path = re.sub("%(?![0-9A-Fa-f]{2})", "%25", quote(path, safe="%/?:@!$&'()*+,;="))
    return f"{scheme}://{quote(host, safe=':[]')}{slash}{path}"
