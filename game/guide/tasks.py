"""Reading an answer from templates/task.html, and giving it what it shows."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict

from game.guide.judging import Judgement
from game.http import small_number
from solver.board.model import Board
from solver.engine.puzzle import Puzzle


def answer_in(asked: QueryDict, puzzle: Puzzle) -> tuple[int | None, int]:
    name = asked.get("square", "").strip().upper()
    square = next((square for square in puzzle.squares if puzzle.name(square) == name), None)
    return square, small_number(asked.get("number")) or 0


def task_context(board: Board, judgement: Judgement | None, asked: QueryDict) -> dict[str, Any]:
    """What a task's screen shows. The judgement's scene covers the board's own until the next try."""
    scene = judgement.frames[-1].scene if judgement and judgement.frames else board.scene
    return {
        "board": replace(board, scene=scene, id="board"),
        "marks": board.scene,
        "numbers": range(1, board.puzzle.biggest_room + 1),
        "judgement": judgement,
        "square": asked.get("square", "")[:4],
        "was_nudged": "nudge" in asked or "nudged" in asked,
    }
