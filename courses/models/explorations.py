from django.db import models


class Exploration(models.Model):
    """What an author's program can do, kept so that no other process need find it out. Any row may be deleted."""

    key = models.CharField(max_length=64, primary_key=True)
    data = models.BinaryField()
    signature = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
