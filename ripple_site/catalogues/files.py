"""A language's one catalogue, and the two compiled files that Django reads."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale


def folder_of(root: Path, language: str) -> Path:
    return root / "locale" / to_locale(language) / "LC_MESSAGES"


def read(root: Path, language: str) -> Catalog:
    """A language's catalogue, or an empty one for a new language."""
    file = folder_of(root, language) / "django.po"
    if not file.exists():
        blank = {"msgid_bugs_address": "-", "last_translator": "-", "language_team": language}
        return Catalog(
            to_locale(language), header_comment="", project="Ripple", version="1", fuzzy=False, **blank
        )
    return read_po(BytesIO(file.read_bytes()), abort_invalid=True)


def write(root: Path, language: str, catalogue: Catalog) -> None:
    folder = folder_of(root, language)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "django.po").open("wb") as file:
        write_po(file, catalogue, width=110, include_lineno=False, ignore_obsolete=True)
    for name, contents in compiled(catalogue).items():
        (folder / name).write_bytes(contents)


def compiled(catalogue: Catalog) -> dict[str, bytes]:
    """By file name. Browsers are sent only the messages that scripts use."""
    files = {}
    for name, is_for_scripts in ("django.mo", False), ("djangojs.mo", True):
        part = Catalog(catalogue.locale, fuzzy=False)
        part.mime_headers = catalogue.mime_headers
        for message in catalogue:
            if any(file.endswith(".js") == is_for_scripts for file, _ in message.locations):
                part[message.id] = message
        write_mo(contents := BytesIO(), part)
        files[name] = contents.getvalue()
    return files
