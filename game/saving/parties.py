"""Keeping a party's games in step. Whatever changes one of them locks them all, and changes all alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection

from game.transactions import write_transaction

_PARTY = "FROM game_seat own JOIN game_seat other ON other.party_id = own.party_id WHERE own.game_id = %s"
_LOCK = (
    f"SELECT 1 FROM game_game WHERE id = ANY(ARRAY(SELECT other.game_id {_PARTY}) || %s::bigint) ORDER BY id"
)


class Locked(NamedTuple):
    seat: int | None = None
    others: tuple[int, ...] = ()
    """The party's other games."""


def lock(game_id: int) -> Locked:
    """Lock a game and those of its party, until the transaction ends. Nobody joins or leaves meanwhile."""
    with connection.cursor() as cursor:
        if connection.features.has_select_for_update:
            cursor.execute(f"{_LOCK} FOR NO KEY UPDATE", [game_id, game_id])
        # Asked afterwards, since somebody may have joined during the wait.
        cursor.execute(f"SELECT other.game_id, other.id {_PARTY}", [game_id])
        seats = dict(cursor.fetchall())
    return Locked(seats.pop(game_id, None), tuple(seats))


@contextmanager
def held(game_id: int) -> Iterator[None]:
    with write_transaction():
        lock(game_id)
        yield
