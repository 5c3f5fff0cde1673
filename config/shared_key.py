"""Hosts that share a database must share the secret key, or each refuses the sessions and links that another signed."""

from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.utils.crypto import salted_hmac

_ENTRY = "secret-key-fingerprint"


def require_given() -> None:
    """For a service that runs apart from the others."""
    if _is_own_key_for_shared_database():
        raise ImproperlyConfigured(
            "Services that run apart need the same LOOPLAB_SECRET_KEY. "
            "Give them the text of `secret-key` in the data folder that you have used so far, or a new random one."
        )


def require_agreement() -> None:
    """For `looplab serve`, whose generated key will do unless the site already has another."""
    if _is_own_key_for_shared_database() and cache.get_or_set(_ENTRY, _fingerprint(), None) != _fingerprint():
        raise ImproperlyConfigured(
            "This database is used with another secret key. Set LOOPLAB_SECRET_KEY to that one, which may be in "
            "`secret-key` in another data folder. If it is lost, set a new one, which signs everyone out."
        )


def announce() -> None:
    """A web server starts even if the database is down."""
    if connection.vendor != "sqlite":
        with suppress(DatabaseError):
            cache.set(_ENTRY, _fingerprint(), None)
        connection.close()  # before gunicorn forks


def _is_own_key_for_shared_database() -> bool:
    return connection.vendor != "sqlite" and not settings.SECRET_KEY_IS_GIVEN


def _fingerprint() -> str:
    return salted_hmac(_ENTRY, "", algorithm="sha256").hexdigest()
