"""A game's turns, for static/js/review/replay.js."""

from typing import Any

from game.play.record import Record


def replay_data(record: Record, *, by_time: bool) -> dict[str, Any]:
    """A turn is its place along the scrubber, and each square's number and notes before and after it."""
    return {
        "answer": record.answer,
        "byTime": by_time,
        "start": record.start_ms if by_time else 0,
        "turns": [
            [
                turn.elapsed_ms if by_time else count,
                [[square, before[:2], after[:2]] for square, (before, after) in turn.squares.items()],
            ]
            for count, turn in enumerate(record.turns, 1)
        ],
    }
