"""The rules of play: one pure function that applies any move.

static/js/core/rules.js is its twin, and tests/game/moves/cases.json holds the two equal.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.moves.marks import BLANK, Difference, Mark, Marks, difference, grid_of, mask_of, overwritten
from game.moves.move import Move
from solver.engine.puzzle import Puzzle
from solver.engine.rules import possible_numbers

BRINGING_BACK = frozenset({"return", "rewind", "take-back", "load"})
"""The moves that put an earlier board in place."""
WHOLE_BOARD = BRINGING_BACK | {"enter-and-tidy", "fill", "fill-blanks", "tidy", "clear", "finish"}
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
    """The marks with these changes, but for the numbers that no longer stand as they expect."""
    new = {}
    for square, (old, wanted) in changes.items():
        now, notes, places = marks.get(square, BLANK), old.notes ^ wanted.notes, old.places ^ wanted.places
        new[square] = Mark(
            wanted.number if now.number == old.number else now.number,
            now.notes & ~notes | wanted.notes & notes,
            places=now.places & ~places | wanted.places & places,
        )
    return overwritten(marks, amend(difference(marks, new)))


def _written(puzzle: Puzzle, state: State, move: Move) -> Marks:
    """The new marks of the squares that a move may change."""
    marks = state.marks
    match move.do:
        case "mend-notes" if move.marks is not None:
            return _mended(puzzle, marks, move.marks)
        case "fill-blanks":  # What a square's notes lack may have been ruled out.
            return {s: mark for s, mark in _filled(puzzle, marks).items() if not marks.get(s, BLANK).notes}
        case "fill":  # Only in moves that releases 1 and 2 left in a browser.
            return _filled(puzzle, marks)
        case "tidy":
            return _tidied(puzzle, marks)
        case "clear":
            return _replaced(puzzle, marks, {})
        case "return" if state.checkpoint is not None:
            return _replaced(puzzle, marks, state.checkpoint)
        case "rewind" | "take-back" | "load" | "finish" if move.marks is not None:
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
        case "note" | "unnote" | "place" | "unplace":
            return {s: _toggled(mark, move.do, 1 << number) for s, mark in fitting.items() if not mark.number}
        case "erase":
            return {square: mark._replace(number=0) for square, mark in free.items()}
        case "erase-notes":
            return {square: BLANK for square, mark in free.items() if not mark.number}
    return {}


def _largest(puzzle: Puzzle, square: int) -> int:
    """The largest number that can be written here. 0 for a given, a hole, or off the board."""
    return len(puzzle.room_at(square)) if square < len(puzzle.givens) and not puzzle.givens[square] else 0


def _toggled(mark: Mark, do: str, bit: int) -> Mark:
    on = 0 if do.startswith("un") else bit
    if do.endswith("place"):
        return mark._replace(places=mark.places & ~bit | on)
    return mark._replace(notes=mark.notes & ~bit | on)


def _mended(puzzle: Puzzle, marks: Marks, changes: Marks) -> Marks:
    """With the notes and place marks of `changes` added, and its strikes made. The rest stay."""
    mended = {}
    for square, change in _replaced(puzzle, {}, changes).items():
        if not (mark := marks.get(square, BLANK)).number:
            kept = ~changes[square].struck
            mended[square] = Mark(
                0, (mark.notes | change.notes) & kept, 0, (mark.places | change.places) & kept
            )
    return mended


def _filled(puzzle: Puzzle, marks: Marks) -> Marks:
    return {
        square: (mark := marks.get(square, BLANK))._replace(notes=mark.notes | mask_of(possible))
        for square, possible in enumerate(possible_numbers(puzzle, grid_of(puzzle, marks)))
        if possible
    }


def _tidied(puzzle: Puzzle, marks: Marks) -> Marks:
    possible = possible_numbers(puzzle, grid_of(puzzle, marks))
    return {s: mark if mark.number else _within(mark, mask_of(possible[s])) for s, mark in marks.items()}


def _replaced(puzzle: Puzzle, marks: Marks, board: Marks) -> Marks:
    """Blanks, under as much of `board` as fits the puzzle's rooms."""
    new = dict.fromkeys(marks, BLANK)
    for square, mark in board.items():
        largest = _largest(puzzle, square)
        new[square] = _within(mark, (2 << largest) - 2)._replace(
            number=mark.number * (mark.number <= largest)
        )
    return new


def _within(mark: Mark, numbers: int) -> Mark:
    return Mark(mark.number, mark.notes & numbers, 0, mark.places & numbers)
