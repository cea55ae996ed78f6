"""Making a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.models import Game, Player, StoredPuzzle
from game.play.batches import Origin, work_out
from game.play.marks import Mark, mask_of
from game.play.moves import Move
from game.play.saving import save
from game.players import identity
from game.stock import inventory
from solver.formats import Reading


def start_game(request: HttpRequest, player: Player, stored: StoredPuzzle, **fields: object) -> HttpResponse:
    game = Game.objects.create(player=player, puzzle=stored, **fields)
    inventory.hand_out(stored)
    return identity.remember(request, redirect(game))


def load_marks(game: Game, reading: Reading, device_digest: str) -> None:
    """Write a file's entries and notes in a new game."""
    marks = {
        square: Mark(entry, mask_of(reading.notes.get(square, ())))
        for square, entry in enumerate(reading.entries)
        if entry or square in reading.notes
    }
    if marks:
        origin = Origin.of(device_digest)
        save(work_out(game, [Move("file", 1, "load", marks=marks)], origin), origin)
