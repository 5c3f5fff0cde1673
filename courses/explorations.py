"""The database as the grader's shelf, so that a solution is explored once for all processes, on every host."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from courses.models import Exploration
from courses.prepared import prepared
from grader import shelf

KEEP = timedelta(days=14)


def shared() -> AbstractContextManager[None]:
    return shelf.using(_Rows())


def drop_old() -> None:
    Exploration.objects.filter(created_at__lt=timezone.now() - KEEP).delete()


class _Rows:
    """Rows are signed with the secret key, so that being able to write to the database is not enough to run code."""

    def get(self, key: str) -> bytes | None:
        for data, signature in _row(key):
            if constant_time_compare(signature, _signature(key, bytes(data))):
                return bytes(data)
        return None

    def put(self, key: str, data: bytes) -> None:
        row = Exploration(key=key, data=data, signature=_signature(key, data))
        Exploration.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["key"], update_fields=["data", "signature"]
        )


def _signature(key: str, data: bytes) -> str:
    return salted_hmac(__name__, key.encode() + data, algorithm="sha256").hexdigest()


@prepared
def _row(key: str) -> Iterable[tuple[bytes | memoryview, str]]:
    return Exploration.objects.filter(key=key).values_list("data", "signature")
