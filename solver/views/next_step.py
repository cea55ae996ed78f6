"""One piece of help for somebody who is part of the way through a puzzle. It keeps the solution to itself."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from solver.board.hints import Hint
from solver.board.model import Board
from solver.board.scenes import Frame, Scene
from solver.engine.explanation import Analysis
from solver.engine.notes import Notes
from solver.engine.puzzle import Grid
from solver.engine.rules import breaches, wrong_squares
from solver.formats import Reading
from solver.language import sentences
from solver.words.breaches import describe_breach
from solver.words.phrases import some_names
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


def next_step(reading: Reading, analysis: Analysis) -> NextStepPanel:
    """The next piece of help with a puzzle that has one solution."""
    puzzle, entries, solution = reading.puzzle, reading.entries, analysis.result.solution
    assert solution
    grid = tuple(given or entry for given, entry in zip(puzzle.givens, entries, strict=True))
    board = Board(puzzle, gettext("The puzzle, with your numbers"), grid, reading.notes, id="outcome-board")
    if wrong := wrong_squares(grid, solution):
        return _mistakes(board, grid, wrong)
    if grid == solution:
        return NextStepPanel("right", gettext("You have solved it"), gettext("Every number is right."), board)
    hint = Hint.of(puzzle, steps_to_next_number(Notes(puzzle, grid, solution, reading.notes)))
    count = sum(map(bool, entries))
    detail = (
        ngettext("Your number is right.", "Your {count} numbers are right.", count).format(count=count)
        if count
        else gettext("The puzzle has exactly one solution.")
    )
    told, writes = [hint.where._replace(technique=""), *hint.why], [(hint.square, hint.number)]
    return NextStepPanel("right", gettext("Next step"), detail, board, told, gettext("Write it in"), writes)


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
