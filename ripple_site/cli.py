"""The `ripple` command, which is also manage.py."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from ripple_site import __version__
from ripple_site.console import use_lookalikes
from ripple_site.database import LaterRelease


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        print(__version__)
        return
    # Not setdefault: the variable may be left over from some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "ripple_site.settings"
    try:
        import_module("ripple_site.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"ripple: {error}")
    use_lookalikes()
    try:
        execute_from_command_line()
    except LaterRelease as error:
        sys.exit(f"ripple: {error}")
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).partition("\n")[0]
        sys.exit(f"ripple: Can't use the database: {reason}. If it is new or upgraded, run `ripple prepare`.")
