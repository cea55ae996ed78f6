"""Games that a device holds ready, to begin with no connection.

A spare is stored nowhere. Its page has a signed ticket, and the move that brings that back makes the game.
"""

from collections.abc import Sequence
from datetime import date

from django.core import signing
from django.utils.crypto import salted_hmac

from game.models import Game, Player, StoredPuzzle
from game.moves.move import Move
from game.players.dates import zone_at
from game.saving.batches import Origin
from game.transactions import in_turn

_SALT = "spare game"


def spare(player: Player, stored: StoredPuzzle, day: date | None = None) -> Game:
    """Its key stays the same from one packing to the next, but is never that of a game since removed."""
    what = repr((player.pk, player.created, player.removed, stored.pk, day))
    return Game(key=salted_hmac(_SALT, what, algorithm="sha256").hexdigest()[:16], puzzle=stored, day=day)


def ticket_for(game: Game, device_digest: str) -> str:
    return _signer(device_digest).sign_object([game.key, game.puzzle_id, game.day and game.day.isoformat()])


def read_ticket(ticket: str, device_digest: str) -> Game | None:
    """The game, not yet saved, if we gave this ticket to this device."""
    try:
        key, puzzle, day = _signer(device_digest).unsign_object(ticket)
    except signing.BadSignature:
        return None
    stored = StoredPuzzle.objects.filter(pk=puzzle).first()
    return Game(key=key, puzzle=stored, day=day and date.fromisoformat(day)) if stored else None


def begin(key: str, device_digest: str, moves: Sequence[Move], origin: Origin) -> None:
    """Make the game, as of when it was begun, if one of these moves has its ticket."""
    if not (move := next((move for move in moves if move.ticket), None)):
        return
    game = read_ticket(move.ticket, device_digest)
    player = Player.objects.filter(devices=device_digest).first()
    if not (game and player and game.key == key):
        return
    begun = origin.time_of(move)
    is_on_the_day = game.day == begun.astimezone(zone_at(move.minutes_east)).date()
    fields = {"player": player, "puzzle": game.puzzle, "day": game.day, "started_on_the_day": is_on_the_day}
    with in_turn():
        if Game.objects.get_or_create(key=key, defaults=fields)[1]:
            Game.objects.filter(key=key).update(started=begun)


def _signer(device_digest: str) -> signing.Signer:
    return signing.Signer(salt=f"{_SALT} {device_digest}")
