"""Slows down an address that guesses passwords, without locking out the class that shares it.

Each account has its own limit, in the settings. Past `WRONG_PER_ADDRESS`, the address gets fewer tries at each account,
and a right password still works.
"""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import filter_users_by_username
from django.http import HttpRequest

from courses.throttling import Allowance, address_of

WRONG_PER_ADDRESS, WRONG_PER_ACCOUNT_THEN = 500, 3


class AccountAdapter(DefaultAccountAdapter):
    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        address, name = address_of(request), credentials.get("username", "")
        everyone = Allowance("wrong-passwords", address, WRONG_PER_ADDRESS)
        own = Allowance("wrong-passwords-at", f"{address} {name.lower()}", WRONG_PER_ACCOUNT_THEN)
        is_guessing = everyone.is_spent()
        if is_guessing and own.is_spent():
            raise self.validation_error("too_many_login_attempts")
        # Made-up names are endless, so they are no longer worth the hash that hides which names exist.
        if is_guessing and not filter_users_by_username(name).exists():
            user = None
        else:
            user = super().authenticate(request, **credentials)
        if not user:
            (own if is_guessing else everyone).use()
        return user
