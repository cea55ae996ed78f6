"""One request's moves, with all that it says of where they come from. static/js/core/outbox.js makes it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

import msgspec

from game.moves.marks import Count, Marks
from game.moves.move import Milliseconds, Move, SenderName

_DEVICE_LETTERS = 8
"""Enough of a digest to tell one player's devices apart."""
_OLDEST_MOVE_MS = 10 * 365 * 24 * 3600 * 1000


def device_name(digest: str) -> str:
    return digest[:_DEVICE_LETTERS]


class Reason(StrEnum):
    """Why moves were not saved. Only `DELETED` lets a browser drop them."""

    DELETED = "deleted"
    NOT_YOURS = "not-yours"
    MISSING = "missing"
    """We lack the game, or moves that the device has seen saved. It should send its copy."""


class Refusal(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Copy(msgspec.Struct, frozen=True):
    """A game as a device last heard of it, which is enough to make it again."""

    ticket: str = ""
    marks: Marks = {}
    checkpoint: Marks | None = None
    applied: dict[SenderName, Count] = {}
    elapsed: Milliseconds = 0
    hints: dict[str, Count] = {}
    heard: Milliseconds | None = None
    """When, by the device's clock."""
    is_shared: bool = msgspec.field(default=False, name="isShared")


class Delivery(NamedTuple):
    moves: Sequence[Move]
    device_digest: str
    """Blank for a browser with no cookie."""
    arrived: datetime
    device_ms: int = 0
    """The device's clock as it sent the request."""
    version: int | None = None
    """The last that its page had from the server."""
    head: tuple[str, int] | None = None
    """The sender and seq of the last move in that version."""
    copy: Copy | None = None
    may_finish: bool = False
    """The player is asking about the board, so a solved one ends the game."""

    @property
    def device(self) -> str:
        return device_name(self.device_digest)

    def time_of(self, move: Move) -> datetime:
        """When a move was made, by the server's clock, so that a device whose own is wrong gains nothing."""
        age_ms = 0 if move.made is None else self.device_ms - move.made
        return self.arrived - timedelta(milliseconds=min(max(age_ms, 0), _OLDEST_MOVE_MS))

    def having_seen(self, most: int) -> "Delivery":
        """The same, from a page whose versions past `most` are not this game's."""
        moves = [msgspec.structs.replace(move, saw=min(move.saw, most)) for move in self.moves]
        return self._replace(moves=moves, version=None)
