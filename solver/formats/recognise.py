"""Recognise the format of an input and hand it to its reader."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from solver.engine.puzzle import Puzzle, PuzzleError
from solver.formats.decoding import tidy_text
from solver.formats.files import janko, pzprv3
from solver.formats.grids import plain
from solver.formats.links import penpa, puzzlink
from solver.formats.links.escapes import unescape_links
from solver.formats.links.finder import read_links, refuse_other_link
from solver.formats.reading import Reading, quote
from solver.language import gettext, gettext_lazy

_FORMAT_NAMES = {
    puzzlink.FORMAT: gettext_lazy("puzz.link link"),
    penpa.FORMAT: gettext_lazy("Penpa+ link"),
    pzprv3.FORMAT: gettext_lazy("pzprv3 file"),
    janko.FORMAT: gettext_lazy("janko.at text"),
    plain.FORMAT: gettext_lazy("plain grids"),
}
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
            raise _two_puzzles(first.format, other.format)
    return first


def _two_puzzles(first_format: str, second_format: str) -> PuzzleError:
    if first_format == second_format:
        return PuzzleError(gettext("This text holds two different puzzles. Give one at a time."))
    # Translators: each slot is the name of a format, such as “pzprv3 file”.
    message = gettext("This text holds two different puzzles ({first} and {second}). Give one at a time.")
    return PuzzleError(message.format(first=_FORMAT_NAMES[first_format], second=_FORMAT_NAMES[second_format]))


def _readings(text: str) -> Iterator[Reading]:
    """At least one reading, or an error."""
    if not text.strip():
        raise PuzzleError(gettext("There is nothing to read: the input is empty."))
    files = [*pzprv3.read_pzprv3(text), *janko.read_janko(text)]
    # The one-line form of a pzprv3 file starts much as a link does.
    unescaped = unescape_links(pzprv3.HEADER.sub(" ", text) if files else text)
    links = chain(read_links(unescaped), penpa.read_penpa(unescaped))
    if files:
        yield from files
        with suppress(PuzzleError):  # A file may cite any link as its source.
            yield from links
    elif first := next(links, None):
        yield first
        yield from links
        if "\n" in text:
            with suppress(PuzzleError):  # What surrounds a link is usually just words.
                grids = plain.read_grids(_LINK_LINES.sub("link:", text))
                if min(grids.puzzle.width, grids.puzzle.height) > 2:
                    yield grids
    else:
        yield _read_grids_or_explain(text, unescaped)


def _read_grids_or_explain(text: str, unescaped: str) -> Reading:
    try:
        return plain.read_grids(text)
    except PuzzleError:
        # In a longer text, an address is more likely the source of a grid than the puzzle itself.
        if unescaped.strip().count("\n") < 4:
            refuse_other_link(unescaped)
            _refuse_address(unescaped)
        raise


def _refuse_address(text: str) -> None:
    if address := _ADDRESS.search(text):
        if "penpa" in address[0]:
            raise PuzzleError(
                gettext("This Penpa+ link is cut off, or holds no puzzle. Copy the whole link again.")
            )
        raise PuzzleError(
            gettext(
                "This link to {host} does not hold the puzzle itself, and links are never fetched. If it is "
                "a short link, open it and copy the long puzz.link or Penpa+ address."
            ).format(host=quote(address[1]))
        )
