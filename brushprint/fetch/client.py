"""The HTTP client, with the proxy and the certificates that the environment names."""

import logging
from urllib.request import getproxies

import httpx2 as httpx

from brushprint.errors import FetchError
from brushprint.fetch.credentials import without_credentials
from brushprint.version import __version__


def new_client() -> httpx.Client:
    logging.getLogger("httpx2").addFilter(_hide_credentials)
    try:
        return httpx.Client(headers={"User-Agent": f"Brushprint/{__version__}"})
    except ValueError, httpx.InvalidURL:
        # The client's own message would quote the setting, which may hold a password.
        raise FetchError(
            f"The proxy in {proxy_settings()} cannot be used. Give it as http://HOST:PORT, "
            "https://HOST:PORT or socks5://HOST:PORT, or unset it."
        ) from None
    except OSError as error:
        raise FetchError(
            f"The trusted certificates cannot be read ({error.strerror}). "
            "Check SSL_CERT_FILE and SSL_CERT_DIR."
        ) from None


def proxy_settings() -> str:
    """The names of the variables that set a proxy; empty if none does."""
    proxies = getproxies()
    return " or ".join(f"{use.upper()}_PROXY" for use in ("http", "https", "all") if use in proxies)


def _hide_credentials(record: logging.LogRecord) -> bool:
    """The client logs the URL of every request."""
    record.msg, record.args = without_credentials(record.getMessage()), ()
    return True
