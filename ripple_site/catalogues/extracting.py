"""Finding every message in the Python, the templates and the scripts."""

from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

_SOURCES = ("solver/**/*.py", "game/**/*.py", "ripple_site/**/*.py", "templates/**/*.*", "static/js/**/*.js")
_FUNCTIONS = {
    "_": None,
    "gettext": None,
    "gettext_lazy": None,
    "ngettext": (1, 2),
    "ngettext_lazy": (1, 2),
    "pgettext": ((1, "c"), 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
_OPTIONS: Any = {"parse_template_string": True}
"""Or a message within a script's `${…}` is missed, and stays in English."""


def messages_in(root: Path) -> Catalog:
    """The source's messages. They name files but no lines, so that an edit nearby changes nothing."""
    found = Catalog()
    for file in (file for pattern in _SOURCES for file in sorted(root.glob(pattern))):
        code = file.read_text("utf-8")
        if file.suffix not in (".py", ".js"):
            code = "\n".join(line.strip() for line in templatize(code).splitlines())
        if "gettext" not in code and "_(" not in code:
            continue
        kind = "javascript" if file.suffix == ".js" else "python"
        place = [(file.relative_to(root).as_posix(), 0)]
        for _, text, notes, context in extract(
            kind, BytesIO(code.encode()), _FUNCTIONS, ["Translators:"], _OPTIONS, strip_comment_tags=True
        ):
            found.add(text, locations=place, auto_comments=notes, context=context)
    return found
