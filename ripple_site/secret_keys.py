"""Keeping the secret keys in the database, for backups, and in a file, for when the database is away.

The oldest signs. If two have met, as after a restore into a used folder, what either signed still counts.
"""

from django.conf import settings

from ripple_site import environment
from ripple_site.models import SecretKey


def store_keys() -> list[str]:
    """Add the file's keys to the database, and give all that it then has."""
    for key in environment.secrets_in(settings.SECRET_KEY_FILE):
        SecretKey.objects.get_or_create(value=key)
    return list(SecretKey.objects.order_by("pk").values_list("value", flat=True))


def settle_keys() -> None:
    """Give the database, the file and this process the same keys. A first start makes one."""
    if not (keys := store_keys()):
        environment.kept_secret(settings.SECRET_KEY_FILE)
        keys = store_keys()
    if keys != environment.secrets_in(settings.SECRET_KEY_FILE):
        environment.write_secrets(settings.SECRET_KEY_FILE, keys)
    settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS = keys
