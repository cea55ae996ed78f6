from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

_ROOT = Path(__file__).resolve().parents[3]


class Command(BaseCommand):
    help = "For contributors: update locale/ from the source, compile it, and list what is left to do."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not (_ROOT / "pyproject.toml").exists():
            raise CommandError("This works only in a checkout of Ripple.")
        try:
            from ripple_site.catalogues import extracting, faults, files, typefaces
        except ModuleNotFoundError as error:
            raise CommandError(f"This needs {error.name}, from the `dev` extra.") from error

        source, left = extracting.messages_in(_ROOT), []
        for language, _ in settings.LANGUAGES:
            if language == settings.LANGUAGE_CODE:
                continue
            catalogue = files.read(_ROOT, language)
            catalogue.update(source, update_creation_date=False)
            files.write(_ROOT, language, catalogue)
            if language == "ja":
                left += [f"ja, not in the typeface: {each}" for each in typefaces.cut_fonts(_ROOT, catalogue)]
            left += [f"{language}, {fault}" for fault in faults.faults_in(catalogue, source)]
        if left:
            raise CommandError("\n".join(["Mend these in locale/, and run this again:", *left]))
