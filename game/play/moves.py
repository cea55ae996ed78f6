"""The moves that a page sends, as it sends them: a JSON list of all that it has not seen acknowledged."""

import json
from typing import Any, NamedTuple

MOST_MOVES = 100
"""In one request. A page with more sends them in turns."""
LONGEST_PAUSE_MS = 10 * 60 * 1000
"""The most playing time that one move can claim. A page reports the time far more often than this."""


class Move(NamedTuple):
    sender: str
    """One load of one page."""
    seq: int
    """Counts up from 1 for each sender, which is how a repeat is known."""
    do: str
    squares: tuple[int, ...] = ()
    number: int = 0
    ms: int = 0
    """Playing time since the sender's last move."""


def parse_moves(text: str) -> list[Move]:
    """Raises ValueError for anything that our own pages would not send."""
    try:
        items = json.loads(text)
    except RecursionError:
        items = None
    if not isinstance(items, list) or len(items) > MOST_MOVES:
        raise ValueError(f"expected a list of at most {MOST_MOVES} moves")
    return [_parse_move(item) for item in items]


def _parse_move(item: Any) -> Move:
    match item:
        case {"sender": str(sender), "seq": seq, "do": str(do)} if sender.isalnum() and len(sender) <= 32:
            squares, number, ms = item.get("squares", []), item.get("number", 0), item.get("ms", 0)
            if isinstance(squares, list) and all(map(_is_count, [seq, number, ms, *squares])):
                return Move(sender, seq, do, tuple(squares), number, min(ms, LONGEST_PAUSE_MS))
    raise ValueError("a move needs a sender, a seq and what to do, and its numbers must be whole")


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**31
