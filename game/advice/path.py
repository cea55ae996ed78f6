"""What a page needs in order to Check and Hint with no connection. static/js/core/advice.js reads it."""

import json
from functools import partial
from typing import Any

from game.models import StoredPuzzle
from solver.board.hints import Hint
from solver.engine.explanation import hint_path
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.steps import Step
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
            hints.append([(step, Hint.of(puzzle, [step])) for step in steps])
            attempt.leave_to_worker_if(attempt.remaining < 0)
    techniques = {step.technique for run in hints for step, _ in run}
    return json.dumps(
        {
            "answer": answer,
            "lessons": {key: [technique_name(key), technique_anchor(key)] for key in techniques},
            "hints": [[_described(*each) for each in run] for run in hints],
        },
        separators=(",", ":"),
    )


def _described(step: Step, hint: Hint) -> dict[str, Any]:
    """A frame is its words, its scene, and any words for a screen reader."""
    told = {
        "at": hint.square,
        "technique": hint.technique,
        "where": [hint.where.text, hint.where.scene, hint.where.unseen],
        "why": [[frame.text, frame.scene] for frame in hint.why],
    }
    return told | ({"remove": step.remove, "places": step.places} if step.remove else {})
