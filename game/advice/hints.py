"""The hint for a player's position."""

from dataclasses import replace

from django.utils.translation import gettext

from game.advice.check import CheckResult, check
from game.models import StoredPuzzle
from game.moves.boards import notes_in
from game.moves.marks import Mark, Marks, grid_of, mask_of
from solver.board.hints import Hint
from solver.board.scenes import Frame, Scene
from solver.engine.notes import LeftOut
from solver.engine.puzzle import Grid, Puzzle
from solver.language import sentences
from solver.words.breaches import describe_breach
from solver.words.phrases import room_name
from solver.words.steps import squares_of_rooms
from solver.words.techniques import MISTAKE
from solver.workers.jobs import steps_to_next_number

BLANK_HINT = Hint(MISTAKE, Frame(MISTAKE, ""), [Frame(MISTAKE, "")], 0)
"""For a page to fill in when it has no connection."""


def hint(stored: StoredPuzzle, marks: Marks, near: int | None = None) -> Hint:
    """A mistake, or else the one next deduction, on a board that is not yet solved."""
    puzzle, grid = stored.parsed, grid_of(stored.parsed, marks)
    if (found := check(stored, marks)).wrong:
        return _wrong_number_hint(found, grid)
    if found.left_out:
        return _left_out_hint(puzzle, found.left_out[0])
    notes = notes_in(puzzle, marks, stored.answer)
    step = steps_to_next_number(notes, near)[0]
    changes = {square: Mark(0, *map(mask_of, change)) for square, change in notes.writing(step).items()}
    return replace(Hint.of(puzzle, [step]), notes=changes)


def _wrong_number_hint(found: CheckResult, grid: Grid) -> Hint:
    """The hint about a wrong number. A broken rule comes first, since the player can see that."""
    puzzle = found.puzzle
    if found.breaches:
        breach = found.breaches[0]
        square = next(square for square in breach.squares if square in found.wrong)
        remedy = gettext("The one at {square} has to go.").format(square=puzzle.name(square))
        text = sentences(describe_breach(puzzle, breach), remedy)
        scene = Scene(puzzle).breach(breach, at_fault=[square])
    else:
        square = found.wrong[0]
        message = gettext("The {number} at {square} breaks no rule yet, but it is not the solution.")
        text = message.format(number=grid[square], square=puzzle.name(square))
        scene = Scene(puzzle).frame([square], "mistake perhaps")
    where = gettext("First, a mistake: look again at the shaded room at {room}.")
    return Hint(MISTAKE, _room_at_fault(puzzle, square, where), [Frame(MISTAKE, text, scene.svg())], square)


def _left_out_hint(puzzle: Puzzle, left_out: LeftOut) -> Hint:
    square, number, places = left_out
    where = gettext(
        "First, a mistake: look again at your notes and place marks in the shaded room at {room}."
    )
    if places:
        message = gettext("Your place marks for {number} leave out {square}, but nothing rules it out there.")
    else:
        message = gettext("Your notes at {square} leave out {number}, but nothing rules it out there.")
    text = message.format(number=number, square=puzzle.name(square))
    why = [Frame(MISTAKE, text, Scene(puzzle).frame([square], "mistake perhaps").svg())]
    restored = Mark(places=1 << number) if places else Mark(notes=1 << number)
    return Hint(MISTAKE, _room_at_fault(puzzle, square, where), why, square, notes={square: restored})


def _room_at_fault(puzzle: Puzzle, square: int, message: str) -> Frame:
    room = puzzle.room_at(square)
    text, scene = message.format(room=room_name(puzzle, room)), Scene(puzzle).tint(room, "broken")
    return Frame(MISTAKE, text, scene.svg(), unseen=squares_of_rooms(puzzle, [room]))
