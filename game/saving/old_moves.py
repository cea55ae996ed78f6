"""Moves that releases 1 and 2 left in a browser. They are stored data, and still arrive."""

from collections.abc import Sequence
from datetime import date

from django.core.signing import b64_decode
from msgspec.structs import replace

from game.models import StoredPuzzle
from game.moves.marks import BLANK, Count
from game.moves.move import Move, parse_json
from game.moves.rewind import rewind
from game.moves.rules import State
from game.saving.conflicts import Conflicts
from game.saving.tickets import Ticket

LONGEST_PAUSE_MS = 10 * 60 * 1000
"""The most that `ms` can claim."""


def up_to_date(move: Move, stored: StoredPuzzle, state: State, elapsed_ms: int, conflicts: Conflicts) -> Move:
    """The move as today's page would have made it, in a game that stands so."""
    if move.ms is not None:  # Release 1 sent the time since its last move.
        move = replace(move, clock=elapsed_ms + min(move.ms, LONGEST_PAUSE_MS))
    if move.do == "rewind" and move.marks is None:
        return replace(move, marks=rewind(state.marks, reversed(state.done), stored.answer).marks)
    if move.do == "finish" and move.marks is None:
        # Its board was solved, so whatever another device has written since is to blame for the rest.
        theirs = {s: state.marks.get(s, BLANK)._replace(number=stored.answer[s]) for s in conflicts.squares}
        return replace(move, marks={**state.marks, **theirs})
    return move


def depth_needed(moves: Sequence[Move]) -> int | None:
    """How many of the latest edits these moves may mean without naming them. None is all."""
    if any(move.do == "rewind" and move.marks is None for move in moves):
        return None
    retracing = [move for move in moves if move.do in ("undo", "redo")]
    return 0 if all(move.target for move in retracing) else len(retracing)


def ticket_in(moves: Sequence[Move], key: str) -> Ticket | None:
    """Release 2 put a ticket in the move that began a game. Its signature may not outlast a restore."""
    payload = next((move.ticket.partition(":")[0] for move in moves if move.ticket), "")
    try:
        its_key, puzzle, day = parse_json(b64_decode(payload.encode()), tuple[str, Count, date | None])
    except ValueError:
        return None
    stored = StoredPuzzle.objects.stock().filter(pk=puzzle).first()
    return Ticket("", stored.link, day) if stored and its_key == key else None
