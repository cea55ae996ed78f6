"""Where Rewind leads. static/js/core/rewind.js is its twin."""

from collections.abc import Iterable
from typing import NamedTuple

from game.moves.marks import BLANK, Marks
from game.moves.rules import BRINGING_BACK, Edit
from solver.engine.puzzle import Grid
from solver.engine.rules import wrong_squares


class Rewind(NamedTuple):
    marks: Marks
    is_whole: bool
    """False if the history doesn't show some wrong number being written, so that it is only erased."""


def rewind(marks: Marks, latest_first: Iterable[Edit], answer: Grid) -> Rewind:
    """The board before the first of its wrong numbers was written by hand."""
    board, found = dict(marks), marks
    sought = set(_wrong(marks, answer))
    # A board that was brought back, as by a checkpoint, is followed to when it last stood so.
    # On the way there, this has its numbers that `board` lacks.
    astray: dict[int, int] = {}
    for edit in latest_first if sought else ():
        numbers = {s: (a.number, b.number) for s, (a, b) in edit.squares.items() if a.number != b.number}
        board.update({square: before for square, (before, _) in edit.squares.items()})
        written = sought & numbers.keys()
        if astray or edit.do in BRINGING_BACK or (written and len(numbers) > 1):
            for square, (before, after) in numbers.items():
                if astray.setdefault(square, after) == before:
                    del astray[square]
        elif written:
            found, sought = dict(board), sought - written
            if not sought:
                break
    # These were mended later, or were never found.
    erased = {square: found[square]._replace(number=0) for square in _wrong(found, answer)}
    return Rewind({square: mark for square, mark in {**found, **erased}.items() if mark != BLANK}, not sought)


def _wrong(marks: Marks, answer: Grid) -> list[int]:
    return wrong_squares([marks.get(square, BLANK).number for square in range(len(answer))], answer)
