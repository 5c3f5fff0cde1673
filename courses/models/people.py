from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Our own from the first migration, because Django cannot swap the user model later."""

    can_create_courses = models.BooleanField(default=False)
