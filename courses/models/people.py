from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Our own from the first migration, because Django cannot swap the user model later."""

    can_create_courses = models.BooleanField(default=False)

    def lock(self) -> None:
        """Until the transaction ends, this user's other requests wait here. SQLite's transactions already do."""
        User.objects.select_for_update(no_key=True).only("pk").get(pk=self.pk)
