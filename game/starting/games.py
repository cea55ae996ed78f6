"""Making a game."""

from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from game import presses
from game.models import Game, Player, StoredPuzzle
from game.moves.marks import Mark, mask_of
from game.moves.move import Move
from game.players import identity
from game.saving.batches import plan_batch
from game.saving.deliveries import Delivery, device_name
from game.saving.writing import save
from game.stock import inventory
from game.transactions import write_transaction
from solver.formats import Reading

_SAME_PRESS_WITHIN = timedelta(minutes=2)


class NoPuzzle(Exception):
    """There was none to start a game on, and nothing was stored."""


def open_game(request: HttpRequest, choose: Callable[[Player], Game]) -> HttpResponse:
    """Lead to the game that `choose` finds or starts, once for each press."""
    with write_transaction():
        player = identity.enrol(request)
        recent = player.games.filter(started__gt=timezone.now() - _SAME_PRESS_WITHIN, finished=None)
        press = presses.name_of(request)
        game = recent.filter(press=press).first() or choose(player)
        Game.objects.filter(pk=game.pk).update(press=press)
        Game.objects.filter(pk=game.pk, device="").update(device=device_name(identity.device_digest(request)))
    return identity.remember(request, redirect(game))


def start_game(player: Player, stored: StoredPuzzle | None, **fields: object) -> Game:
    if not stored:
        raise NoPuzzle
    inventory.hand_out(stored)
    return Game.objects.create(player=player, puzzle=stored, **fields)


def load_marks(game: Game, reading: Reading, device_digest: str) -> None:
    """Write a file's entries and notes in a new game."""
    marks = {
        square: Mark(entry, mask_of(reading.notes.get(square, ())))
        for square, entry in enumerate(reading.entries)
        if entry or square in reading.notes
    }
    if marks:
        delivery = Delivery([Move("file", 1, "load", marks=marks)], device_digest, timezone.now())
        save(plan_batch(game, delivery), delivery)
