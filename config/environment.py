"""Reads the `LOOPLAB_*` variables. A bad value gets one line that names the variable."""

import os
import secrets
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

#: The checkout, or the folder that the packages are installed in.
ROOT = Path(__file__).resolve().parent.parent


def data_folder() -> Path:
    """The folder for everything that Looplab writes. It is made on first use, for its owner alone."""
    default = ROOT / "data" if (ROOT / "manage.py").exists() else platformdirs.user_data_path("looplab")
    folder = Path(os.environ.get("LOOPLAB_DATA") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"LOOPLAB_DATA: cannot use {folder} as a folder: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"LOOPLAB_DATA: cannot write to {folder}.")
    return folder


def secret_key(data: Path) -> str:
    if key := os.environ.get("LOOPLAB_SECRET_KEY"):
        return key
    file = data / "secret-key"
    with FileLock(data / "secret-key.lock"):
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text().strip()


def database(data: Path) -> dict[str, Any]:
    if address := url("LOOPLAB_DATABASE_URL", "postgres", "postgresql"):
        config = environ.Env.db_url_config(os.environ["LOOPLAB_DATABASE_URL"])
        if not address.path.strip("/"):
            raise ImproperlyConfigured("LOOPLAB_DATABASE_URL must end with the name of a database.")
        # A server that vanishes without closing its connections is given up in half a minute, not in hours.
        patience = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}
        return {**config, "OPTIONS": {**patience, **config.get("OPTIONS", {})}}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data / "looplab.sqlite3",
        # A deferred transaction that reads and then writes fails at once if another writer came between.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
    }


def mail(public_url: SplitResult | None) -> dict[str, Any]:
    """Django's settings for a mail server, or none."""
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    if not (server := url("LOOPLAB_EMAIL_URL", *ports)):
        return {}
    if not server.hostname:
        raise ImproperlyConfigured("LOOPLAB_EMAIL_URL must name a host.")
    if not public_url:
        raise ImproperlyConfigured("LOOPLAB_EMAIL_URL needs LOOPLAB_URL, for the links in its messages.")
    return {
        "EMAIL_HOST": server.hostname,
        "EMAIL_PORT": server.port or ports[server.scheme],
        "EMAIL_HOST_USER": unquote(server.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(server.password or ""),
        "EMAIL_USE_TLS": server.scheme == "smtp+tls",
        "EMAIL_USE_SSL": server.scheme == "smtp+ssl",
        "DEFAULT_FROM_EMAIL": os.environ.get("LOOPLAB_EMAIL_FROM") or f"looplab@{public_url.hostname}",
    }


def url(name: str, *schemes: str) -> SplitResult | None:
    """The value is never repeated in an error, since it may hold a password."""
    if not (value := os.environ.get(name)):
        return None
    try:
        parts = urlsplit(value)
        _ = parts.port  # checked only when read
    except ValueError:
        raise ImproperlyConfigured(f"{name} is not a well-formed URL.") from None
    if parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{scheme}://' for scheme in schemes)}.")
    return parts


def count(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 up, not {value!r}.")
    return int(value)


def choice(name: str, *allowed: str) -> str:
    """The first is the default."""
    if (value := os.environ.get(name) or allowed[0]) not in allowed:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each) for each in os.environ.get(name, "").replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks, such as 10.0.0.0/8: {error}.") from None
