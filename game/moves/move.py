"""A move, as a page sends it and as a browser keeps it until it is acknowledged."""

from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from game.moves.marks import Count, Marks

MOST_MOVES = 100
"""In one request. A page with more sends the rest next."""

Milliseconds = Annotated[int, Meta(ge=0, le=2**53 - 1)]
SenderName = Annotated[str, Meta(pattern=r"^[0-9A-Za-z]{1,32}\Z")]
_PRINTABLE = r"^[ -~]*\Z"
_HintPart = Annotated[str, Meta(pattern=_PRINTABLE, max_length=40)]
_Shape = TypeVar("_Shape")


class Move(msgspec.Struct, frozen=True):
    sender: SenderName
    """One load of one page."""
    seq: Count
    """Counts up from 1 for each sender, which is how a repeat is known. 0 only reports the clock."""
    do: Annotated[str, Meta(pattern=_PRINTABLE, max_length=16)]
    squares: tuple[Count, ...] = ()
    number: Count = 0
    target: Annotated[str, Meta(pattern=_PRINTABLE, max_length=48)] = ""
    """For Undo and Redo, the name of the move that is meant."""
    marks: Marks | None = None
    """The whole board, for a move that puts one in place. For a hint, the marks to add and strike."""
    made: Milliseconds | None = None
    """Since 1970, by the device's clock."""
    saw: Count = 0
    """The last version of the game that its page had from the server."""
    clock: Milliseconds = 0
    """The playing time that its page showed."""
    east: int = 0
    """For beginning a game offline, the device's time zone then, in minutes."""
    hint: tuple[_HintPart, _HintPart] | None = None
    """For a hint that the page gave by itself, its technique and signature."""
    is_from_a_hint: bool = msgspec.field(default=False, name="isFromAHint")
    ms: Count | None = None
    ticket: str = ""
    """Only moves that earlier releases left in a browser have these two. See `game.saving.old_moves`."""

    @property
    def name(self) -> str:
        return f"{self.sender}:{self.seq}"


def parse_moves(text: str) -> list[Move]:
    if len(moves := parse_json(text, list[Move])) > MOST_MOVES:
        raise ValueError(f"expected at most {MOST_MOVES} moves")
    return moves


def parse_json(text: str | bytes, shape: type[_Shape]) -> _Shape:
    """Decode and check JSON. Raises ValueError for anything that our own pages would not send."""
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from None
