"""With keys set, everything under /v1 needs one."""

import hashlib
import hmac

from flask import request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from service.runtime import runtime


def require_key() -> None:
    keys = runtime().settings.keys
    if not keys or request.path.split("/")[1] != "v1":
        return
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    # Digests are of one length, and every key is compared, so the time taken tells nothing.
    digest = _digest(offered.strip())
    matches = [hmac.compare_digest(digest, _digest(key)) for key in keys]
    if scheme.lower() != "bearer" or not any(matches):
        raise Unauthorized(
            "The key is missing or wrong. Send the header `Authorization: Bearer KEY`.",
            www_authenticate=WWWAuthenticate("bearer"),
        )


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()
