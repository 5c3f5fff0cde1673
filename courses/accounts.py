"""Accounts are made by whoever runs the site, who is shown each generated password once."""

from django.db import transaction

from courses.models import Course, Role, User
from courses.passwords import generate_password


def add_user(username: str, course: Course, role: Role) -> str:
    """Returns the password. Raises `ValidationError` for a name that is malformed or taken."""
    # allauth signs in without regard to case.
    user, password = User(username=username.lower()), generate_password()
    user.set_password(password)
    user.full_clean()
    with transaction.atomic():
        user.save()
        course.enrolments.create(user=user, role=role)
    return password


def reset_password(user: User) -> str:
    """Returns the new password. Django ends the user's sessions when it sees the change."""
    password = generate_password()
    user.set_password(password)
    user.save(update_fields=["password"])
    return password
