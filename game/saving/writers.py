"""Who wrote what on a shared board. A writer is a seat, or None for the game's own player."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext

from game.models import Game, Seat
from game.moves.marks import numbers_in
from game.saving.transcript import PastMove, Transcript

_NOTING = ("note", "place", "mend-notes", "fill-blanks")


class Finder(NamedTuple):
    name: str
    shape: int
    """0 for those who are no longer in the party."""
    squares: list[int]


def writers_of(moves: Iterable[PastMove]) -> dict[str, int | None]:
    """For each number, note and place mark, as in "12 3", "12 n3" and "12 p3", who chose it last.

    What Undo or a checkpoint brings back is still its writer's. Fill notes is nobody's choice.
    """
    writers: dict[str, int | None] = {}
    for move in moves:
        writers |= {f"{square} {number}": move.seat for square, number in move.written.items()}
        for square, (before, after) in move.squares.items() if move.action in _NOTING else ():
            added = [f"n{number}" for number in numbers_in(after.notes & ~before.notes)]
            added += [f"p{number}" for number in numbers_in(after.places & ~before.places)]
            writers |= {
                f"{square} {mark}": None if move.action == "fill-blanks" else move.seat for mark in added
            }
    return writers


def first_writers(transcript: Transcript) -> dict[int, int | None]:
    """By square, who was first to write its right number."""
    first: dict[int, int | None] = {}
    for move in transcript.moves:
        for square, number in move.written.items():
            if number == transcript.answer[square]:
                first.setdefault(square, move.seat)
    return first


def finders_of(game: Game, transcript: Transcript) -> list[Finder]:
    """The first writers, in the order that they joined."""
    found = defaultdict(list)
    for square, seat in sorted(first_writers(transcript).items()):
        found[seat].append(square)
    party = game.seat.party.seats.all() if game.seat else [Seat(game=game, shape=1)]
    finders = [
        Finder(gettext("You"), seat.shape, found.pop(None, []))
        if seat.game_id == game.pk
        else Finder(str(seat), seat.shape, found.pop(seat.pk, []))
        for seat in party
    ]
    gone = sorted(square for squares in found.values() for square in squares)
    return [*finders, Finder(gettext("Former players"), 0, gone)] if gone else finders
