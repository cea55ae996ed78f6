"""Recognise the format of an input and hand it to its reader."""

from solver.engine.puzzle import Puzzle, PuzzleError
from solver.formats.decoding import tidy_text
from solver.formats.link_finder import read_links, refuse_other_link
from solver.formats.prose import unescape_links
from solver.formats.reading import Reading


def parse(text: str | bytes) -> Puzzle:
    return read(text).puzzle


def read(text: str | bytes) -> Reading:
    unescaped = unescape_links(tidy_text(text))
    readings = list(read_links(unescaped))
    if not readings:
        refuse_other_link(unescaped)
        raise PuzzleError("No puzzle was found in this text.")
    if len({reading.puzzle for reading in readings}) > 1:
        raise PuzzleError("This text holds two different puzzles. Give one at a time.")
    return readings[0]
