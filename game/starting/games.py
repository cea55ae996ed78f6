"""Making a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.models import Game, Player, StoredPuzzle
from game.players import identity
from game.stock import inventory


def start_game(request: HttpRequest, player: Player, stored: StoredPuzzle, **fields: object) -> HttpResponse:
    game = Game.objects.create(player=player, puzzle=stored, **fields)
    inventory.hand_out(stored)
    return identity.remember(request, redirect(game))
