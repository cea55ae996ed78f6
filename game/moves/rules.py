"""The rules of play: one pure function that applies any move.

static/js/core/rules.js is its twin, and tests/game/moves/cases.json holds the two equal.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.moves.marks import BLANK, Difference, Mark, Marks, difference, grid_of, mask_of, overwritten
from game.moves.move import Move
from solver.engine.puzzle import Puzzle
from solver.engine.rules import possible_numbers

WHOLE_BOARD = frozenset({"enter-and-tidy", "fill", "tidy", "clear", "return", "rewind", "load", "finish"})
"""The moves that look at every square."""


class Edit(NamedTuple):
    """What one move wrote, and so what one Undo takes back."""

    name: str
    do: str
    squares: Difference


class State(NamedTuple):
    marks: Marks
    checkpoint: Marks | None = None
    done: tuple[Edit, ...] = ()
    undone: tuple[Edit, ...] = ()
    """In both, the latest is last. They need hold only the edits that the coming moves mean."""
    redoable: int = 0
    """How many of `undone` Redo offers."""


Amend = Callable[[Difference], Difference]


def apply(puzzle: Puzzle, state: State, move: Move, amend: Amend = lambda changes: changes) -> State:
    """The state after a move. One that doesn't fit does nothing, since a refusal would block the rest.

    `amend` has the last word on what the move changes.
    """
    if move.do == "checkpoint":
        return state._replace(checkpoint=state.marks)
    if move.do == "undo":
        return _undo(state, move.target, amend)
    if move.do == "redo":
        return _redo(state, move.target, amend)
    if not (changes := amend(difference(state.marks, _written(puzzle, state, move)))):
        return state
    done = (*state.done, Edit(move.name, move.do, changes))
    return state._replace(marks=overwritten(state.marks, changes), done=done, redoable=0)


def _undo(state: State, target: str, amend: Amend) -> State:
    edit, done = _taken(state.done, target)
    if not edit:
        return state
    marks = _retraced(state.marks, {s: (after, before) for s, (before, after) in edit.squares.items()}, amend)
    return state._replace(marks=marks, done=done, undone=(*state.undone, edit), redoable=state.redoable + 1)


def _redo(state: State, target: str, amend: Amend) -> State:
    edit, undone = _taken(state.undone, target)
    if not edit or not (target or state.redoable):
        return state
    marks, redoable = _retraced(state.marks, edit.squares, amend), max(0, state.redoable - 1)
    return state._replace(marks=marks, done=(*state.done, edit), undone=undone, redoable=redoable)


def _taken(edits: tuple[Edit, ...], name: str) -> tuple[Edit | None, tuple[Edit, ...]]:
    """The edit of this name, and the rest. A move from release 1 names none, and means the latest."""
    for index in reversed(range(len(edits))):
        if name in ("", edits[index].name):
            return edits[index], edits[:index] + edits[index + 1 :]
    return None, edits


def _retraced(marks: Marks, changes: Difference, amend: Amend) -> Marks:
    """The marks with these changes, in the squares that still stand as they expect."""
    standing = {square: pair for square, pair in changes.items() if marks.get(square, BLANK) == pair[0]}
    return overwritten(marks, amend(standing))


def _written(puzzle: Puzzle, state: State, move: Move) -> Marks:
    """The new marks of the squares that a move may change."""
    marks = state.marks
    match move.do:
        case "mend-notes" if move.marks is not None:
            return _mended(puzzle, marks, move.marks)
        case "fill":
            return _filled(puzzle, marks)
        case "tidy":
            return _tidied(puzzle, marks)
        case "clear":
            return _replaced(puzzle, marks, {})
        case "return" if state.checkpoint is not None:
            return _replaced(puzzle, marks, state.checkpoint)
        case "rewind" | "load" | "finish" if move.marks is not None:
            return _replaced(puzzle, marks, move.marks)
    return _written_in_squares(puzzle, marks, move)


def _written_in_squares(puzzle: Puzzle, marks: Marks, move: Move) -> Marks:
    """The same, for the moves that name their squares."""
    number = move.number
    free = {square: marks.get(square, BLANK) for square in move.squares if _largest(puzzle, square)}
    fitting = {square: mark for square, mark in free.items() if 1 <= number <= _largest(puzzle, square)}
    entered = {square: mark._replace(number=number) for square, mark in fitting.items()}
    match move.do:
        case "enter":
            return entered
        case "enter-and-tidy" if entered:
            return _tidied(puzzle, {**marks, **entered})
        case "note" | "unnote":
            return {square: _noted(mark, number, on=move.do == "note") for square, mark in fitting.items()}
        case "erase":
            return {square: mark._replace(number=0) for square, mark in free.items()}
        case "erase-notes":
            return {s: Mark(0, 0, mark.struck | mark.notes) for s, mark in free.items() if not mark.number}
    return {}


def _largest(puzzle: Puzzle, square: int) -> int:
    """The largest number that can be written here. 0 for a given, a hole, or off the board."""
    return len(puzzle.room_at(square)) if square < len(puzzle.givens) and not puzzle.givens[square] else 0


def _noted(mark: Mark, number: int, *, on: bool) -> Mark:
    bit = 1 << number
    if mark.number or bool(mark.notes & bit) == on:
        return mark
    return Mark(0, mark.notes ^ bit, mark.struck & ~bit if on else mark.struck | bit)


def _mended(puzzle: Puzzle, marks: Marks, changes: Marks) -> Marks:
    """With the notes of `changes` added, and its strikes made. Other notes stay as they are."""
    mended = {}
    for square, (_, added, removed) in _replaced(puzzle, {}, changes).items():
        number, notes, struck = marks.get(square, BLANK)
        if not number:
            mended[square] = Mark(0, (notes | added) & ~removed, struck & ~added | removed)
    return mended


def _filled(puzzle: Puzzle, marks: Marks) -> Marks:
    filled = {}
    for square, possible in enumerate(possible_numbers(puzzle, grid_of(puzzle, marks))):
        if possible:
            _, notes, struck = marks.get(square, BLANK)
            filled[square] = Mark(0, notes | mask_of(possible) & ~struck, struck)
    return filled


def _tidied(puzzle: Puzzle, marks: Marks) -> Marks:
    possible = possible_numbers(puzzle, grid_of(puzzle, marks))
    return {
        square: mark if mark.number else Mark(0, mark.notes & mask_of(possible[square]), mark.struck)
        for square, mark in marks.items()
    }


def _replaced(puzzle: Puzzle, marks: Marks, board: Marks) -> Marks:
    """Blanks, under as much of `board` as fits the puzzle's rooms."""
    new = dict.fromkeys(marks, BLANK)
    for square, (number, notes, struck) in board.items():
        largest = _largest(puzzle, square)
        fits = (2 << largest) - 2
        new[square] = Mark(number if number <= largest else 0, notes & fits, struck & fits)
    return new
