"""A game's moves, for static/js/review/replay.js."""

from typing import Any

from game.saving.transcript import Transcript


def replay_data(transcript: Transcript, *, by_time: bool) -> dict[str, Any]:
    """The moves, for the replay.

    A move is its place along the scrubber, and each square's mark before and after it.
    """
    return {
        "answer": transcript.answer,
        "byTime": by_time,
        "start": transcript.start_ms if by_time else 0,
        "moves": [
            [
                move.elapsed_ms if by_time else count,
                [[square, before, after] for square, (before, after) in move.squares.items()],
            ]
            for count, move in enumerate(transcript.moves, 1)
        ],
    }
