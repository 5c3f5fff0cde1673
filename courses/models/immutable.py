from typing import Any

from django.db import models


class ImmutableError(RuntimeError):
    pass


class Immutable(models.Model):
    """A row that grades rest on. A change is a new row."""

    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ImmutableError(f"A saved {self._meta.verbose_name} cannot be changed; add another.")
        super().save(*args, **kwargs)
