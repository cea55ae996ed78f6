"""A broken rule."""

from solver.engine.puzzle import Puzzle
from solver.engine.rules import Breach
from solver.language import gettext, ngettext
from solver.words.phrases import names


def describe_breach(puzzle: Puzzle, breach: Breach) -> str:
    slots = {"squares": names(puzzle, breach.squares), "number": breach.number}
    if breach.rule == "too big":
        size = len(puzzle.room_at(breach.squares[0]))
        return ngettext(
            "The {number} at {squares} is too big for its room of {size} square.",
            "The {number} at {squares} is too big for its room of {size} squares.",
            size,
        ).format(size=size, **slots)
    if breach.rule == "room":
        return gettext("{squares} are both {number}, and a room holds each number once.").format(**slots)
    if between := len(stretch(puzzle, breach)) - 2:
        return ngettext(
            "The {number}s at {squares} need {number} square between them, and have {between}.",
            "The {number}s at {squares} need {number} squares between them, and have {between}.",
            breach.number,
        ).format(between=between, **slots)
    return ngettext(
        "The {number}s at {squares} need {number} square between them, and have none.",
        "The {number}s at {squares} need {number} squares between them, and have none.",
        breach.number,
    ).format(**slots)


def stretch(puzzle: Puzzle, breach: Breach) -> range:
    """The row or column from one of two numbers that are too close to the other, both included."""
    first, second = breach.squares
    return range(first, second + 1, 1 if second - first < puzzle.width else puzzle.width)
