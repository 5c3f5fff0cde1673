from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Our own from the first migration, because Django cannot swap the user model later."""
