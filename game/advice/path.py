"""What a page needs in order to Check and Hint with no connection. static/js/core/advice.js reads it."""

import json
from functools import partial

from game.models import StoredPuzzle
from solver.board.hints import Hint
from solver.engine.explanation import hint_path
from solver.engine.puzzle import Grid, Puzzle
from solver.language import remembering_messages
from solver.words.techniques import technique_anchor, technique_name
from solver.workers.jobs import Attempt, work_out

MOST_SQUARES = 45 * 30
"""A larger puzzle has its answer, and no hints."""
_SECONDS = 3


def path_json(stored: StoredPuzzle) -> str:
    return work_out(partial(_path_json, stored.parsed, stored.answer), _SECONDS)


def _path_json(puzzle: Puzzle, answer: Grid, attempt: Attempt) -> str:
    path = hint_path(puzzle, answer, attempt) if len(puzzle.givens) <= MOST_SQUARES else []
    attempt.leave_to_worker_if(attempt.remaining < 0)
    hints = []
    with remembering_messages():
        for steps in path:
            hints.append(Hint.of(puzzle, steps))
            attempt.leave_to_worker_if(attempt.remaining < 0)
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
