"""API tokens. A secret is shown once, and only its digest is kept."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Token, User
from courses.prepared import prepared

PER_USER = 20
#: Last use is recorded no more finely, so that polling for a verdict writes nothing.
_GRAIN = timedelta(minutes=1)


class TokenError(Exception):
    """The message is for the user."""


@transaction.atomic
def issue(user: User, name: str) -> str:
    """Returns the secret. Raises `TokenError`."""
    user.lock()
    if user.tokens.filter(name=name).exists():
        raise TokenError("You already have a token of that name. Choose another name, or revoke that token.")
    if user.tokens.count() >= PER_USER:
        raise TokenError(f"You can have {PER_USER} tokens. Revoke one first.")
    secret = f"looplab_{secrets.token_hex(24)}"
    user.tokens.create(name=name, digest=_digest(secret))
    return secret


def holder(secret: str) -> User | None:
    """Whose it is. This counts as a use."""
    if not (token := next(iter(_live(_digest(secret))), None)):
        return None
    now = timezone.now()
    if not token.used_at or token.used_at < now - _GRAIN:
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.user


@prepared
def _live(digest: str) -> QuerySet[Token]:
    return Token.objects.filter(digest=digest, user__is_active=True).select_related("user")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
