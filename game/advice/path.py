"""What a page needs in order to Check and Hint with no connection. static/js/core/advice.js reads it."""

import json

from game.advice.hints import number_hint
from game.models import StoredPuzzle
from solver.engine.explanation import hint_path
from solver.engine.puzzle import Grid, Puzzle
from solver.language import remembering_messages
from solver.words.techniques import technique_anchor, technique_name
from solver.workers.pool import in_worker

MOST_SQUARES = 45 * 30
"""A larger puzzle has its answer, and no hints."""
_MOST_SQUARES_ON_THE_SPOT = 150
_SECONDS = 3


def path_json(stored: StoredPuzzle) -> str:
    puzzle = stored.parsed
    is_quick = stored.in_stock and len(puzzle.givens) <= _MOST_SQUARES_ON_THE_SPOT
    if is_quick or len(puzzle.givens) > MOST_SQUARES:
        return _path_json(puzzle, stored.answer)
    return in_worker(_path_json, puzzle, stored.answer)


def _path_json(puzzle: Puzzle, answer: Grid) -> str:
    path = hint_path(puzzle, answer, _SECONDS) if len(puzzle.givens) <= MOST_SQUARES else []
    with remembering_messages():
        hints = [number_hint(puzzle, steps) for steps in path]
    techniques = {frame.technique for hint in hints for frame in (hint.where, *hint.why)}
    return json.dumps(
        {
            "answer": answer,
            "lessons": {key: [technique_name(key), technique_anchor(key)] for key in techniques},
            # A frame is its technique, its words and its scene.
            "hints": [
                {
                    "at": hint.square,
                    "technique": hint.technique,
                    "where": hint.where[:3],
                    "why": [frame[:3] for frame in hint.why],
                }
                for hint in hints
            ],
        },
        separators=(",", ":"),
    )
