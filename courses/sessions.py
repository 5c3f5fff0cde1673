"""Django's sessions in the database, with the query that every request makes compiled once."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from courses.prepared import prepared


class SessionStore(db.SessionStore):
    """Its name salts the sessions' signatures, so it is Django's own."""

    def load(self) -> dict[str, object]:
        for session in _unexpired(self.session_key, timezone.now()):
            return self.decode(session.session_data)
        return super().load()  # which forgets the key


@prepared
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
