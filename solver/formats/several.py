"""Files with more than one puzzle: a book, or a list of links."""

import re
from collections.abc import Iterator

from solver.engine.puzzle import PuzzleError
from solver.formats.decoding import tidy_text
from solver.formats.pictures.books import read_all
from solver.formats.pictures.kinds import is_picture
from solver.formats.reading import Reading
from solver.formats.recognise import read
from solver.language import gettext

_LINK = re.compile(r"://|ripple/")


def pieces_of(text: str) -> list[str]:
    """Its lines with links, if there are several. Otherwise it is one puzzle, in any format."""
    lines = [line.strip() for line in text.splitlines() if _LINK.search(line)]
    return lines if len(lines) > 1 and not text.lstrip().startswith("<") else [text]


def read_every(source: str | bytes) -> Iterator[tuple[int | None, Reading | str]]:
    """Each puzzle, or why it is unreadable, after its page. Raises `PuzzleError` if there is none."""
    if is_picture(source):
        is_empty = True
        for page in read_all(source):
            is_empty &= not (page.puzzles or page.problems)
            yield from ((page.number, each) for each in page.puzzles)
            yield from ((page.number, each) for each in page.problems)
        if is_empty:
            raise PuzzleError(gettext("We found no unsolved puzzle in this file."))
        return
    for piece in pieces_of(tidy_text(source)):
        try:
            yield None, read(piece)
        except PuzzleError as error:
            yield None, str(error)
