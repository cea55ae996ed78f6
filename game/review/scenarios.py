"""The board at a moment of a game, and the easiest way on from there."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from game.guide.objections import broken_rule
from game.moves.boards import board_with, notes_in
from game.moves.marks import Marks, grid_of
from game.review.moments import Kind, Moment
from game.saving.transcript import Transcript
from solver.board.hints import Hint
from solver.board.model import Board
from solver.board.scenes import Frame, Scene, frames
from solver.engine.deadline import Deadline
from solver.engine.hindsight import Hindsight
from solver.engine.notes import Notes
from solver.engine.puzzle import Grid, Puzzle
from solver.language import sentences


class Scenario(NamedTuple):
    """The board as it stood at a moment."""

    puzzle: Puzzle
    answer: Grid
    marks: Marks
    moment: Moment

    @classmethod
    def at(cls, transcript: Transcript, moment: Moment) -> "Scenario":
        return cls(transcript.puzzle, transcript.answer, transcript.marks_before(moment.moves_before), moment)

    @property
    def grid(self) -> Grid:
        return grid_of(self.puzzle, self.marks)

    @property
    def notes(self) -> Notes:
        return notes_in(self.puzzle, self.marks, self.answer)

    def board(self, label: str, scene: str = "") -> Board:
        return board_with(self.puzzle, self.marks, label, scene=scene)

    def hindsight(self, deadline: Deadline) -> Hindsight:
        hindsight = Hindsight(self.puzzle, deadline)
        hindsight.look_at(self.grid)
        return hindsight


class Walkthrough(NamedTuple):
    technique: str
    """The hardest that the easiest number needs."""
    frames: list[Frame]


def easiest_number(scenario: Scenario, deadline: Deadline) -> Hint:
    """The hint from those of the player's marks that were true. Raises `OutOfTime`."""
    steps = scenario.notes.next_steps(scenario.moment.square, deadline)
    deadline.check()  # Out of time, `next_steps` settles for a number that may not be the easiest.
    return Hint.of(scenario.puzzle, steps)


def walkthrough_of(scenario: Scenario, deadline: Deadline) -> Walkthrough:
    """Where to look, and only then why, so that a glance doesn't spoil another try. Raises `OutOfTime`."""
    easiest = easiest_number(scenario, deadline)
    if scenario.moment.kind is not Kind.MISTAKE:
        return Walkthrough(easiest.technique, [easiest.where, *easiest.why])
    why_not = _why_not(scenario, deadline)
    if why_not[-1].place == easiest.why[-1].place:
        return Walkthrough(easiest.technique, why_not)
    way_on = _introduced(gettext("Now for the easiest way on."), [easiest.where, *easiest.why])
    return Walkthrough(easiest.technique, why_not + way_on)


def _why_not(scenario: Scenario, deadline: Deadline) -> list[Frame]:
    puzzle, square, number = scenario.puzzle, scenario.moment.square, scenario.moment.number
    assert square is not None
    if broken := broken_rule(puzzle, scenario.grid, square, number):
        return [broken]
    slots = {"number": number, "square": puzzle.name(square)}
    scene = Scene(puzzle).number(square, number, "entry")
    text = gettext("The {number} at {square} broke no rule yet, but it was not the solution.").format(**slots)
    told = [Frame("", text, scene.frame([square], "mistake perhaps").svg())]
    if step := scenario.hindsight(deadline).step_against(square, number):
        told += _introduced(gettext("This rules it out."), list(frames(puzzle, step)))
    return told


def _introduced(sentence: str, told: Sequence[Frame]) -> list[Frame]:
    return [told[0]._replace(text=sentences(sentence, told[0].text)), *told[1:]]
