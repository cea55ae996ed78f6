from django.db import models


class Tally(models.Model):
    """How often one client has done one thing in the current stretch of time."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class SecretKey(models.Model):
    """A key that Ripple made for itself. It is here so that a backup holds it."""

    value = models.TextField(unique=True)

    def __str__(self) -> str:
        return f"Secret key {self.pk}"
