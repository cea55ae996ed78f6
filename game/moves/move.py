"""The moves that a page sends, as it sends them: a JSON list of all that it has not seen acknowledged."""

import json
from typing import Any, NamedTuple

from game.moves.marks import Marks, from_json

MOST_MOVES = 100
"""In one request. A page with more sends them in turns."""
LONGEST_PAUSE_MS = 10 * 60 * 1000
"""The most that `ms` can claim."""


class Move(NamedTuple):
    """Pages of release 1 send `ms`, and no `clock`, `saw`, `target` or `marks`."""

    sender: str
    """One load of one page."""
    seq: int
    """Counts up from 1 for each sender, which is how a repeat is known. 0 only reports the clock."""
    do: str
    squares: tuple[int, ...] = ()
    number: int = 0
    target: str = ""
    """For Undo and Redo, the name of the move that is meant. With none, the latest is."""
    marks: Marks | None = None
    """For Rewind and loading, the whole board to put in place. For a hint, the notes to add and strike."""
    made: int | None = None
    """Milliseconds since 1970, by the device's clock."""
    saw: int | None = None
    """The last version of the game that its page had from the server."""
    clock: int = 0
    """The playing time that its page showed."""
    ms: int = 0
    """Playing time to add."""
    ticket: str = ""
    minutes_east: int = 0
    """For beginning a spare game: its ticket, and the device's time zone then."""
    hint: tuple[str, str] | None = None
    """For a hint that the page gave by itself, its technique and signature."""

    @property
    def name(self) -> str:
        return f"{self.sender}:{self.seq}"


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
        case {"sender": str(sender), "seq": seq, "do": do} if sender.isalnum() and len(sender) <= 32:
            return Move(
                sender,
                _count(seq),
                _word(do, longest=16),
                _counts(item.get("squares", [])),
                _count(item.get("number", 0)),
                _word(item.get("target", ""), longest=48),
                _marks(item["marks"]) if "marks" in item else None,
                _count(item["made"], bits=53) if "made" in item else None,
                _count(item["saw"]) if "saw" in item else None,
                _count(item.get("clock", 0), bits=53),
                min(_count(item.get("ms", 0)), LONGEST_PAUSE_MS),
                _word(item.get("ticket", ""), longest=200),
                east if type(east := item.get("east")) is int else 0,
                _hint(item["hint"]) if "hint" in item else None,
            )
    raise ValueError("a move needs a sender, a seq and what to do")


def _count(value: Any, bits: int = 31) -> int:
    if type(value) is not int or not 0 <= value < 1 << bits:
        raise ValueError("expected a whole number")
    return value


def _counts(values: Any) -> tuple[int, ...]:
    if not isinstance(values, list):
        raise ValueError("expected a list")
    return tuple(map(_count, values))


def _word(value: Any, longest: int) -> str:
    if not isinstance(value, str) or len(value) > longest or not value.isprintable():
        raise ValueError("expected a short name")
    return value


def _hint(value: Any) -> tuple[str, str]:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError("expected a technique and a signature")
    return _word(value[0], longest=40), _word(value[1], longest=40)


def _marks(value: Any) -> Marks:
    if not isinstance(value, dict) or not all(
        s.isdecimal() and len(_counts(m)) == 3 for s, m in value.items()
    ):
        raise ValueError("expected marks by square")
    return from_json(value)
