"""Links that sign someone in once. Nothing is stored: signing in, by any means, changes what the token is made from."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils import timezone

from courses.models import User


class _Tokens(PasswordResetTokenGenerator):
    key_salt = "courses.sign_in_links"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # Django's own drops the microseconds, which lets a link work twice within a second.
        return f"{user.pk}{user.password}{user.last_login}{timestamp}"


TOKENS = _Tokens()


def path_for(user: User) -> str:
    """Good for one use, within `PASSWORD_RESET_TIMEOUT`."""
    return reverse("sign_in_link", args=[user.pk, TOKENS.make_token(user)])


def redeem(user_id: int, token: str) -> User | None:
    """The user, for the first caller only."""
    account = User.objects.filter(pk=user_id, is_active=True)
    user = account.first()
    if user and TOKENS.check_token(user, token):
        return user if account.filter(last_login=user.last_login).update(last_login=timezone.now()) else None
    return None
