"""Counts what strangers try, in the cache that all web processes share."""

import time
from dataclasses import dataclass

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

#: Seconds from a count's first try until it is forgotten.
PERIOD = 300


@dataclass(frozen=True)
class Allowance:
    """Requests that run at the same moment may count as one."""

    kind: str
    who: str
    most: int

    def is_spent(self) -> bool:
        return self._read()[0] >= self.most

    def use(self) -> None:
        used, ends = self._read()
        cache.set(self._key, (used + 1, ends), max(1, ends - time.time()))

    def _read(self) -> tuple[int, float]:
        count: tuple[int, float] = cache.get(self._key) or (0, time.time() + PERIOD)
        return count

    @property
    def _key(self) -> str:
        return f"{self.kind}:{salted_hmac(self.kind, self.who).hexdigest()}"


def address_of(request: HttpRequest) -> str:
    """A whole class may sit behind one."""
    return str(request.META.get("REMOTE_ADDR"))


def visitor_of(request: HttpRequest) -> str:
    """An account, or else a browser. A script can be a new one each time."""
    return str(request.user.pk or request.META.get("CSRF_COOKIE"))
