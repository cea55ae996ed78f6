"""A kanpen.net "problem" link: PencilBox text, with a slash for a line end and an underscore for a space.

That site's "pzpr" links have the body of a puzz.link link, and `finder` reads them.
"""

import re
from collections.abc import Iterator

from solver.engine.puzzle import PuzzleError
from solver.formats.files.pencilbox import read_lines
from solver.formats.links.escapes import wrappable
from solver.formats.reading import Reading, find_starts
from solver.language import gettext

FORMAT = "kanpen.net link"

_LINK = re.compile(rf"{wrappable('hakyukoka.html?problem=')}([0-9._/+\n ]{{0,100000}}+)", re.IGNORECASE)


def read_kanpen(text: str) -> Iterator[Reading]:
    """Every such link in `text`, which has been through `unescape_links`."""
    links = list(dict.fromkeys(link[1].replace("\n", "") for link in find_starts(_LINK, text)))
    for link in links:
        # Chat programs show a shortened link as the caption of the whole one.
        if not any(len(other) > len(link) and other.startswith(link.rstrip(". ")) for other in links):
            yield _read_link(link)


def _read_link(link: str) -> Reading:
    # Among underscores, a space is a line wrap.
    spaced = link.replace(" ", "").replace("_", " ") if "_" in link else link.replace("+", " ")
    try:
        return read_lines(FORMAT, spaced.split("/"))
    except PuzzleError as error:
        # Translators: {error} is a whole sentence that says what is wrong.
        raise PuzzleError(
            gettext("This kanpen.net link can’t be read. {error}").format(error=error)
        ) from None
