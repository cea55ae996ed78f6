"""Reading settings from the environment. A malformed value is refused by name."""

import hashlib
import os
import re
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

_SWITCH = {
    "on": True,
    "true": True,
    "yes": True,
    "1": True,
    "off": False,
    "false": False,
    "no": False,
    "0": False,
}
_HOST = re.compile(r"\*|\.?[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\]")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return _SWITCH.get(value, default)


def whole_number(name: str, *, default: int, least: int, most: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and least <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def hosts(name: str) -> list[str]:
    names = text(name).lower().replace(",", " ").split()
    for host in names:
        if not _HOST.fullmatch(host):
            raise ImproperlyConfigured(f"{name} takes host names with no scheme, port or path, not {host!r}.")
    return names


def secret(name: str) -> str:
    value = text(name)
    if value and len(value) < 50:
        raise ImproperlyConfigured(f"{name} must be at least 50 characters long.")
    return value


def postgres(name: str) -> dict[str, Any]:
    # The value holds a password, so no message repeats it.
    malformed = ImproperlyConfigured(f"{name} must look like postgres://user:password@host:5432/database.")
    try:
        database = dict(dj_database_url.parse(text(name), conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise malformed from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise malformed
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(f"{name} is set, but Ripple was installed without its postgres extra.")
    options: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": {"connect_timeout": 3, "server_side_binding": True, **options}}


def kept_secret(path: Path) -> str:
    """Make a secret if the file has none, and read the same one ever after."""
    if not secrets_in(path):
        with FileLock(path.with_suffix(".lock"), timeout=10):
            if not secrets_in(path):
                write_secrets(path, [secrets.token_urlsafe(50)])
    return secrets_in(path)[0]


def secrets_in(path: Path) -> list[str]:
    """The secrets in a file, which has one to a line."""
    return path.read_text(errors="replace").strip().splitlines() if path.exists() else []


def write_secrets(path: Path, values: list[str]) -> None:
    unfinished = path.with_suffix(".draft")
    unfinished.touch(mode=0o600)
    unfinished.write_text("\n".join(values))
    unfinished.replace(path)


def folder_digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]
