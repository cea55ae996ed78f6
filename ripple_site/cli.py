"""The `ripple` command, which is also manage.py."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: the variable may be left over from some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "ripple_site.settings"
    try:
        import_module("ripple_site.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"ripple: {error}")
    execute_from_command_line()
