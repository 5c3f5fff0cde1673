from django.core.management import CommandError

from courses.models import User


def named_user(name: str) -> User:
    if not (user := User.objects.filter(username__iexact=name).first()):
        raise CommandError(f"There is no account named {name!r}.")
    return user
