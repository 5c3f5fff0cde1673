"""Reads the addresses that a student copies from their browser."""

import ipaddress
import re
from urllib.parse import urlsplit

from config.client.errors import ClientError

_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*\.?|[0-9a-f:.]+")
_PAGE = re.compile(r"/courses/([\w-]+)/(?:exercises|assignments/([\w-]+))/([\w-]+)/?", re.ASCII)


def origin_of(address: str) -> str:
    """Scheme, host and port, in one spelling. Raises `ClientError` for any that a token must not be sent to."""
    try:
        parts = urlsplit(address)
        host, port = parts.hostname or "", parts.port
        if parts.scheme not in _PORTS or "@" in parts.netloc or not _HOST.fullmatch(host):
            raise ValueError(address)
    except ValueError:
        raise ClientError("Give the address as your browser shows it, beginning with https://.") from None
    if parts.scheme == "http" and not _is_loopback(host):
        raise ClientError(f"Over plain http, others could read your token on its way to {host}. Use https://.")
    shown = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{shown}" + (f":{port}" if port not in (None, _PORTS[parts.scheme]) else "")


def exercise_path(address: str) -> str:
    """From the address of an exercise's page, its path in the API."""
    if not (found := _PAGE.fullmatch(urlsplit(address).path)):
        raise ClientError("That is not an exercise's address. Open the exercise in your browser, and copy its address.")
    course, assignment, slug = found.groups()
    return f"/courses/{course}{f'/assignments/{assignment}' if assignment else ''}/exercises/{slug}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
