"""Recognise the format of an input and hand it to its reader."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from solver.engine.puzzle import Puzzle, PuzzleError
from solver.formats.decoding import tidy_text
from solver.formats.files import pzprv3
from solver.formats.files.janko import read_janko
from solver.formats.grids.plain import read_grids
from solver.formats.links.escapes import unescape_links
from solver.formats.links.finder import read_links, refuse_other_link
from solver.formats.links.penpa import read_penpa
from solver.formats.reading import Reading, quote

_ADDRESS = re.compile(r"(?:https?://|www\.|\b(?=tinyurl\.com/))([\w.-]{1,100}+)(\S{0,40}+)", re.IGNORECASE)
_LINK_LINES = re.compile(
    r"(?:http|ripple/|puzz\.link|pzv\.jp|m=edit|m=solve).*+(?:\n[ >]*+[^\s,;]++ *+$)*+", re.M
)


def parse(text: str | bytes) -> Puzzle:
    """The puzzle in `text`, in any format that we read. Raises `PuzzleError` otherwise."""
    return read(text).puzzle


def read(text: str | bytes) -> Reading:
    """Like `parse`, with the format's name, any warnings, and the player's numbers and notes."""
    readings = _readings(tidy_text(text))
    first = next(readings)
    for other in readings:
        if other.puzzle != first.puzzle:
            formats = "" if other.format == first.format else f" ({first.format} and {other.format})"
            raise PuzzleError(f"This text holds two different puzzles{formats}. Give one at a time.")
    return first


def _readings(text: str) -> Iterator[Reading]:
    """At least one reading, or an error."""
    if not text.strip():
        raise PuzzleError("There is nothing to read: the input is empty.")
    files = [*pzprv3.read_pzprv3(text), *read_janko(text)]
    # The one-line form of a pzprv3 file starts much as a link does.
    unescaped = unescape_links(pzprv3.HEADER.sub(" ", text) if files else text)
    links = chain(read_links(unescaped), read_penpa(unescaped))
    if files:
        yield from files
        with suppress(PuzzleError):  # A file may cite any link as its source.
            yield from links
    elif first := next(links, None):
        yield first
        yield from links
        if "\n" in text:
            with suppress(PuzzleError):  # What surrounds a link is usually just words.
                grids = read_grids(_LINK_LINES.sub("link:", text))
                if min(grids.puzzle.width, grids.puzzle.height) > 2:
                    yield grids
    else:
        yield _read_grids_or_explain(text, unescaped)


def _read_grids_or_explain(text: str, unescaped: str) -> Reading:
    try:
        return read_grids(text)
    except PuzzleError:
        # In a longer text, an address is more likely the source of a grid than the puzzle itself.
        if unescaped.strip().count("\n") < 4:
            refuse_other_link(unescaped)
            _refuse_address(unescaped)
        raise


def _refuse_address(text: str) -> None:
    if address := _ADDRESS.search(text):
        if "penpa" in address[0]:
            raise PuzzleError("This Penpa+ link is cut off, or holds no puzzle. Copy the whole link again.")
        raise PuzzleError(
            f"This link to {quote(address[1])} does not hold the puzzle itself, and links are never fetched. "
            "If it is a short link, open it and copy the long puzz.link or Penpa+ address."
        )
