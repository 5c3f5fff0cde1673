from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver

from courses.models.people import User


class Token(models.Model):
    """Lets a program act as its user in the API. Revoking it deletes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    #: SHA-256 of the secret, which is random and too long to guess, so a slow hash would add nothing.
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


@receiver(post_save, sender=User)
def _end_tokens(instance: User, created: bool, **_signal: object) -> None:
    """A new password ends them, as it does sessions. Django sets `_password` for that, but not for a rehash."""
    if not created and (getattr(instance, "_password", None) is not None or not instance.is_active):
        instance.tokens.all().delete()
