"""Recognise the format of an input and hand it to its reader."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from solver.engine.puzzle import Puzzle, PuzzleError
from solver.formats.decoding import tidy_text
from solver.formats.drawings import characters, svg
from solver.formats.drawings.locating import without_drawings
from solver.formats.files import janko, pencilbox, pencilbox_xml, pzprv3
from solver.formats.grids import plain
from solver.formats.links import kanpen, penpa, puzzlink
from solver.formats.links.duplicate import unpack_duplicates
from solver.formats.links.escapes import unescape_links
from solver.formats.links.finder import read_links
from solver.formats.pictures.capped import run_capped
from solver.formats.pictures.kinds import is_picture
from solver.formats.reading import Reading
from solver.formats.unread import broken_drawing, refuse_json, refuse_unread_form, refuse_web_page
from solver.language import gettext, gettext_lazy

_FORMAT_NAMES = {
    puzzlink.FORMAT: gettext_lazy("puzz.link link"),
    penpa.FORMAT: gettext_lazy("Penpa+ link"),
    pzprv3.FORMAT: gettext_lazy("pzprv3 file"),
    janko.FORMAT: gettext_lazy("janko.at text"),
    kanpen.FORMAT: gettext_lazy("kanpen.net link"),
    pencilbox.FORMAT: gettext_lazy("PencilBox text"),
    pencilbox_xml.FORMAT: gettext_lazy("PencilBox XML"),
    characters.FORMAT: gettext_lazy("drawn walls"),
    svg.FORMAT: gettext_lazy("SVG export"),
    plain.FORMAT: gettext_lazy("plain grids"),
}
_LINK_LINES = re.compile(
    r"(?:http|ripple/|puzz\.link|pzv\.jp|m=edit|m=solve).*+(?:\n[ >]*+[^\s,;]++ *+$)*+", re.M
)


def parse(text: str | bytes) -> Puzzle:
    """The puzzle in `text`, in any format that we read. Raises `PuzzleError` otherwise."""
    return read(text).puzzle


def read(text: str | bytes, *, page: int | None = None) -> Reading:
    """Like `parse`, with the format's name, any warnings, and the player's numbers and notes.

    `page` counts from 1, and is for a PDF.
    """
    if is_picture(text):
        reading: Reading = run_capped("read_picture", text, page=page)
        return reading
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
    text = unpack_duplicates(text)
    files = [*pzprv3.read_pzprv3(text), *janko.read_janko(text), *pencilbox_xml.read_pencilbox_xml(text)]
    # The one-line form of a pzprv3 file starts much as a link does.
    unescaped = unescape_links(pzprv3.HEADER.sub(" ", text) if files else text)
    links = chain(read_links(unescaped), penpa.read_penpa(unescaped), kanpen.read_kanpen(unescaped))
    if files:
        yield from files
        with suppress(PuzzleError):  # A file may cite any link as its source.
            yield from links
    elif first := next(links, None):
        yield first
        yield from links
        if "\n" in text:
            with suppress(PuzzleError):  # What surrounds a link is usually just words.
                grids = _read_grids(_LINK_LINES.sub("link:", text))
                if min(grids.puzzle.width, grids.puzzle.height) > 2:
                    yield grids
    else:
        yield from _read_by_shape(text, unescaped)


def _read_by_shape(text: str, unescaped: str) -> list[Reading]:
    """Read the formats that don't name themselves. Plain grids go first: they may be ruled or outlined."""
    refuse_json(text)
    try:
        grids = _read_grids(text)
    except PuzzleError:
        refuse_web_page(text)
        if readings := [
            *svg.read_svg(text),
            *pencilbox.read_pencilbox(text),
            *characters.read_drawings(text),
        ]:
            return readings
        refuse_unread_form(text, unescaped)
        raise
    # Parted by tabs, a PencilBox header can pass for rows that are nearly empty.
    with suppress(PuzzleError):
        readings = list(pencilbox.read_pencilbox(text))
        if readings and readings[0].puzzle.width > 1 and not readings[0].warnings:
            return readings
    return [grids]


def _read_grids(text: str) -> Reading:
    """Read plain grids, unless they are made of a drawing's lines."""
    grids = plain.read_grids(text)
    if (rest := without_drawings(text)) != text and plain.read_grids(rest).puzzle != grids.puzzle:
        raise broken_drawing()
    return grids
