from django.db import models


class Usage(models.Model):
    """How much of one quota a browser or an address has used in the current period."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "ripple_site_tally"  # `backup` knows the database of any release by it.

    def __str__(self) -> str:
        return self.key


class SecretKey(models.Model):
    """A key that Ripple made for itself. It is here so that a backup holds it."""

    value = models.TextField(unique=True)

    def __str__(self) -> str:
        return f"Secret key {self.pk}"
