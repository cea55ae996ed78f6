"""The files of this release that a device needs, and a name that changes whenever a kept page could."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.utils.translation import get_language

import game
import solver

_NEEDED = {".css", ".js", ".svg", ".woff2"}


def release() -> str:
    return f"{_digest()}-{get_language()}"


@cache
def static_files(language: str) -> list[str]:
    folder = Path(settings.STATICFILES_DIRS[0])
    names = [file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.suffix in _NEEDED]
    return [
        static(name.as_posix()) for name in names if name.parts[0] != "languages" or name.parts[1] == language
    ]


@cache
def _digest() -> str:
    digest = hashlib.sha256((settings.STATIC_DIGEST + settings.WORDS_DIGEST).encode())
    sources = [file for app in (game, solver) for file in Path(app.__path__[0]).rglob("*.py")]
    for file in sorted([*sources, *Path(settings.STATICFILES_DIRS[0]).with_name("templates").rglob("*.*")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
