"""One piece of help for somebody who is part of the way through a puzzle. It keeps the solution to itself."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from solver.board.model import Board
from solver.board.scenes import Frame, Scene, frames
from solver.engine.explanation import Analysis
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import breaches
from solver.language import sentences
from solver.words.breaches import describe_breach
from solver.words.phrases import some_names
from solver.words.steps import nudge
from solver.workers.jobs import steps_to_next_number


class NextStepPanel(NamedTuple):
    kind: str
    heading: str
    detail: str
    board: Board
    frames: Sequence[Frame] = ()
    """The first gives nothing away."""
    action: str = ""
    writes: Sequence[tuple[int, int]] = ()
    """What the action puts in the player's numbers. 0 erases."""


def next_step(puzzle: Puzzle, entries: Grid, analysis: Analysis) -> NextStepPanel:
    """For a puzzle with one solution."""
    solution = analysis.result.solution
    assert solution
    grid = tuple(given or entry for given, entry in zip(puzzle.givens, entries, strict=True))
    board = Board(puzzle, gettext("The puzzle, with your numbers"), grid, id="outcome-board")
    if wrong := [square for square in puzzle.squares if grid[square] not in (0, solution[square])]:
        return _mistakes(board, grid, wrong)
    if grid == solution:
        return NextStepPanel("right", gettext("You have solved it"), gettext("Every number is right."), board)
    steps = steps_to_next_number(puzzle, grid, solution)
    where = Frame("", nudge(puzzle, steps[0]), Scene(puzzle).tint(steps[0].area(puzzle)).svg())
    why = [frame for step in steps for frame in frames(puzzle, step)]
    count = sum(map(bool, entries))
    detail = (
        ngettext("Your number is right.", "Your {count} numbers are right.", count).format(count=count)
        if count
        else gettext("The puzzle has exactly one solution.")
    )
    return NextStepPanel(
        "right", gettext("Next step"), detail, board, [where, *why], gettext("Write it in"), steps[-1].place
    )


def _mistakes(board: Board, grid: Grid, wrong: list[int]) -> NextStepPanel:
    puzzle, count = board.puzzle, len(wrong)
    heading = ngettext("One of your numbers is wrong", "{count} of your numbers are wrong", count)
    detail = gettext("The puzzle has exactly one solution.")
    first = ngettext(
        "Look for it yourself, or press Next to see where it is.",
        "Look for them yourself, or press Next to see where they are.",
        count,
    )
    breach = next(breaches(puzzle, grid), None)
    where = sentences(
        gettext("Wrong: {squares}.").format(squares=some_names(puzzle, wrong)),
        describe_breach(puzzle, breach)
        if breach
        else gettext("No rule is broken yet. If you are sure, check the givens and walls against the book."),
    )
    shown = [Frame("", first), Frame("", where, Scene(puzzle).frame(wrong, "mistake").svg())]
    action = ngettext("Erase it", "Erase them", count)
    return NextStepPanel(
        "wrong", heading.format(count=count), detail, board, shown, action, [(s, 0) for s in wrong]
    )
