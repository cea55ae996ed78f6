"""The guide's fixed pictures. tests/game/guide/test_guide.py has the engine confirm what is said of each.

Only the engine's work is cached, since the words follow the language of each request.
"""

from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext

from game.guide.exercises import exercise
from solver.board.model import Board
from solver.board.scenes import Frame, Scene, frames
from solver.engine import Puzzle, Step, explain, solve
from solver.engine.puzzle import Grid
from solver.engine.rules import breaches
from solver.engine.techniques import ONLY_PLACE, Technique
from solver.formats import parse
from solver.words.techniques import technique_name

EXAMPLE = parse("ripple/5/5/hr947emvg2j5g2g1n5j2")


class Walk(NamedTuple):
    board: Board
    frames: list[Frame]


class Contrast(NamedTuple):
    wrong: Board
    right: Board


def rules() -> tuple[Board, Board]:
    unsolved = Board(EXAMPLE, gettext("A 5×5 puzzle"))
    return unsolved, Board(EXAMPLE, gettext("Its solution"), example_solution())


def ripple_toy() -> Board:
    """The home page's board. It starts with one ripple drawn, for a page without JavaScript."""
    grid = example_solution()
    middle = len(grid) // 2
    scene = Scene(EXAMPLE).ripple(middle, grid[middle]).svg()
    label = gettext("A solved puzzle. Select a number to see its ripple")
    return Board(EXAMPLE, label, grid, scene=scene, id="toy")


def worked_example() -> Walk:
    one, two, *rest = _example_steps()
    ((square, number),) = two.place
    ripple = Frame(
        "",
        gettext("The new 2 at {square} ripples two squares each way. No circled square can be 2.").format(
            square=EXAMPLE.name(square)
        ),
        Scene(EXAMPLE).ripple(square, number).svg(),
    )
    opening = [*frames(EXAMPLE, one), *frames(EXAMPLE, two), ripple]
    later = [frame for step in rest for frame in frames(EXAMPLE, step)]
    end = Frame("", gettext("Solved, and not one number was a guess."))
    board = Board(EXAMPLE, gettext("The worked example"), scene=opening[0].scene)
    return Walk(board, [*opening, *later, end])


def sweep() -> tuple[Board, int, str]:
    """Every ripple of one number at once, the number, and the square that this settles."""
    found = exercise(ONLY_PLACE, 1)
    ((square, number),) = found.steps[0].place
    scene = Scene(found.puzzle).tint(found.steps[0].room).frame([square])
    for source, held in enumerate(found.situation.grid):
        if held == number:
            scene.frame([source], "source")
            for reached in found.puzzle.ripple(source, number):
                if found.candidates(reached):
                    scene.ring(reached)
    board = found.board(gettext("The ripples of every {number}").format(number=number), scene.svg())
    return board, number, found.puzzle.name(square)


def mistakes() -> dict[str, Contrast]:
    strip = Puzzle.from_labels(6, 1, "AAABBB")
    uneven = Puzzle.from_labels(6, 1, "AABBBB")
    rows = Puzzle.from_labels(3, 3, "AAABBBCCC")
    in_line = rows.with_givens([0, 2, 0, 0, 2, 0, 0, 0, 0])
    diagonal = rows.with_givens([2, 0, 0, 0, 2, 0, 0, 0, 2])
    return {
        "between": Contrast(
            _judged(strip.with_givens([0, 3, 0, 0, 3, 0]), gettext("Two 3s with two squares between them")),
            _judged(strip.with_givens([0, 3, 0, 0, 0, 3]), gettext("Two 3s with three squares between them")),
        ),
        "diagonal": Contrast(
            _judged(in_line, gettext("Two 2s, one above the other")),
            Board(diagonal, gettext("Three 2s on a diagonal"), scene=Scene(rows).ripple(4, 2).svg()),
        ),
        "too_big": Contrast(
            _judged(uneven.with_givens([3, 0, 0, 0, 0, 0]), gettext("A 3 in a room of two squares")),
            _judged(uneven.with_givens([0, 0, 0, 3, 0, 0]), gettext("A 3 in a room of four squares")),
        ),
    }


@cache
def example_solution() -> Grid:
    solution = solve(EXAMPLE).solution
    assert solution
    return solution


@cache
def _example_steps() -> list[Step]:
    return explain(EXAMPLE)


def technique(shown_in_use: Technique) -> Walk:
    found = exercise(shown_in_use, 0)
    shown = list(frames(found.puzzle, found.steps[0]))
    label = gettext("Diagram: {technique}").format(technique=technique_name(shown_in_use.key))
    return Walk(found.board(label, shown[-1].scene), shown)


def _judged(puzzle: Puzzle, label: str) -> Board:
    scene = Scene(puzzle)
    for breach in breaches(puzzle, puzzle.givens):
        scene.breach(breach, at_fault=breach.squares)
    return Board(puzzle, label, scene=scene.svg())
