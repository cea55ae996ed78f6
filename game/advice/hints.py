"""The hint for a player's position."""

from dataclasses import replace

from django.utils.translation import gettext

from game.advice.check import CheckResult, check
from game.advice.notes import Notes
from game.models import StoredPuzzle
from game.moves.marks import Mark, Marks, grid_of
from solver.board.hints import Hint
from solver.board.scenes import Frame, Scene
from solver.engine.puzzle import Grid, Puzzle
from solver.language import sentences
from solver.words.breaches import describe_breach
from solver.words.phrases import room_name
from solver.words.techniques import MISTAKE
from solver.workers.jobs import steps_to_next_number

BLANK_HINT = Hint(MISTAKE, Frame(MISTAKE, ""), [Frame(MISTAKE, "")], 0)
"""For a page to fill in when it has no connection."""


def hint(stored: StoredPuzzle, marks: Marks, near: int | None = None) -> Hint:
    """A mistake, or else the one next deduction, on a board that is not yet solved."""
    puzzle, grid = stored.parsed, grid_of(stored.parsed, marks)
    if (found := check(stored, marks)).wrong:
        return _wrong_number_hint(found, grid)
    if found.struck:
        return _wrong_strike_hint(puzzle, found.struck[0], stored.answer[found.struck[0]])
    notes = Notes(puzzle, marks, stored.answer)
    step = steps_to_next_number(puzzle, grid, stored.answer, notes.ruled_out, near)[0]
    told = Hint.of(puzzle, [step])
    return told if step.place else replace(told, notes=notes.showing(step.remove))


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


def _wrong_strike_hint(puzzle: Puzzle, square: int, number: int) -> Hint:
    where = gettext("First, a mistake: look again at your notes in the shaded room at {room}.")
    text = gettext("You have struck out the {number} at {square}, but nothing rules it out.").format(
        number=number, square=puzzle.name(square)
    )
    scene = Scene(puzzle).frame([square], "mistake perhaps")
    why, restored = [Frame(MISTAKE, text, scene.svg())], {square: Mark(notes=1 << number)}
    return Hint(MISTAKE, _room_at_fault(puzzle, square, where), why, square, notes=restored)


def _room_at_fault(puzzle: Puzzle, square: int, message: str) -> Frame:
    room = puzzle.room_at(square)
    return Frame(
        MISTAKE, message.format(room=room_name(puzzle, room)), Scene(puzzle).tint(room, "broken").svg()
    )
