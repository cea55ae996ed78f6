"""The guide's fixed pictures. tests/game/guide/test_guide.py has the engine confirm what is said of each."""

from functools import cache
from typing import NamedTuple

from game.guide.exercises import PRACTISED, exercise
from solver.board.model import Board
from solver.board.scenes import Frame, Scene, frames, step_scene
from solver.engine import Puzzle, explain, solve
from solver.engine.rules import breaches
from solver.engine.techniques import ONLY_PLACE
from solver.formats import parse

EXAMPLE = parse("ripple/5/5/hr947emvg2j5g2g1n5j2")


class Walk(NamedTuple):
    board: Board
    frames: list[Frame]


class Contrast(NamedTuple):
    wrong: Board
    right: Board


@cache
def rules() -> tuple[Board, Board]:
    return Board(EXAMPLE, "A 5×5 puzzle"), Board(EXAMPLE, "Its solution", solve(EXAMPLE).solution)


@cache
def ripple_toy() -> Board:
    """It starts with one ripple drawn, which is all that a page without JavaScript shows."""
    grid = rules()[1].grid
    assert grid
    middle = len(grid) // 2
    scene = Scene(EXAMPLE).ripple(middle, grid[middle]).svg()
    return Board(EXAMPLE, "A solved puzzle. Select a number to see its ripple", grid, scene=scene, id="toy")


@cache
def worked_example() -> Walk:
    one, two, *rest = explain(EXAMPLE)
    ((square, number),) = two.place
    ripple = Frame(
        "",
        f"The new 2 at {EXAMPLE.name(square)} ripples two squares each way. No circled square can be 2.",
        Scene(EXAMPLE).ripple(square, number).svg(),
    )
    opening = [*frames(EXAMPLE, one), *frames(EXAMPLE, two), ripple]
    later = [frame for step in rest for frame in frames(EXAMPLE, step)]
    end = Frame("", "Solved, and not one number was a guess.")
    board = Board(EXAMPLE, "The worked example", scene=opening[0].scene)
    return Walk(board, [*opening, *later, end])


@cache
def sweep() -> tuple[Board, int, str]:
    """Every ripple of one number at once, the number, and the square that this settles."""
    found = exercise(ONLY_PLACE, 1)
    ((square, number),) = found.steps[0].place
    scene = Scene(found.puzzle).tint(found.steps[0].room).frame([square])
    for source, held in enumerate(found.situation.grid):
        if held == number:
            scene.ring(source)
            for reached in found.puzzle.ripple(source, number):
                if found.candidates(reached):
                    scene.ring(reached, "reached")
    board = found.board(f"The ripples of every {number}", scene.svg())
    return board, number, found.puzzle.name(square)


@cache
def lessons() -> dict[str, Walk]:
    """By the technique's name, spelled so that a template can look it up."""
    walks = {}
    for technique in PRACTISED:
        found = exercise(technique, 0)
        step = found.steps[0]
        board = found.board(f"Diagram: {technique.key}", step_scene(found.puzzle, step))
        walks[technique.key.replace(" ", "_").replace("-", "_")] = Walk(
            board, list(frames(found.puzzle, step))
        )
    return walks


@cache
def mistakes() -> dict[str, Contrast]:
    strip = Puzzle.from_labels(6, 1, "AAABBB")
    uneven = Puzzle.from_labels(6, 1, "AABBBB")
    rows = Puzzle.from_labels(3, 3, "AAABBBCCC")
    alone = rows.with_givens([0, 0, 0, 0, 2, 0, 0, 0, 0])
    diagonal = rows.with_givens([2, 0, 0, 0, 2, 0, 0, 0, 2])
    imagined = Scene(rows).ripple(4, 2)
    for corner in (0, 2, 6, 8):
        imagined.ring(corner, "reached broken")
    return {
        "between": Contrast(
            _judged(strip.with_givens([0, 3, 0, 0, 3, 0]), "Two 3s with two squares between them"),
            _judged(strip.with_givens([0, 3, 0, 0, 0, 3]), "Two 3s with three squares between them"),
        ),
        "diagonal": Contrast(
            Board(alone, "A ripple wrongly drawn on the diagonals too", scene=imagined.svg()),
            Board(diagonal, "Three 2s on a diagonal", scene=Scene(rows).ripple(4, 2).svg()),
        ),
        "too_big": Contrast(
            _judged(uneven.with_givens([3, 0, 0, 0, 0, 0]), "A 3 in a room of two squares"),
            _judged(uneven.with_givens([0, 0, 0, 3, 0, 0]), "A 3 in a room of four squares"),
        ),
    }


def _judged(puzzle: Puzzle, label: str) -> Board:
    scene = Scene(puzzle)
    for breach in breaches(puzzle, puzzle.givens):
        scene.breach(breach, at_fault=breach.squares)
    return Board(puzzle, label, scene=scene.svg())
