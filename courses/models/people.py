from collections.abc import Iterable

from django.contrib.auth.models import AbstractUser
from django.db import models

from courses.prepared import prepared


class User(AbstractUser):
    """Our own from the first migration, because Django cannot swap the user model later."""

    can_create_courses = models.BooleanField(default=False)

    def lock(self) -> None:
        """Until the transaction ends, this user's other requests wait here. SQLite's transactions already do."""
        _locked(self.pk)


@prepared
def _locked(pk: int) -> Iterable[int]:
    return User.objects.select_for_update(no_key=True).filter(pk=pk).values_list("pk", flat=True)
