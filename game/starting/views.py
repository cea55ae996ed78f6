"""The ways into a game: a shelf, a shared puzzle, or one that the player entered."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from game.guide.diagrams import ripple_toy
from game.http import require_page
from game.models import Game, Player, StoredPuzzle
from game.players import identity
from game.starting.games import load_marks, start_game
from game.stock import inventory
from game.stock.forms import ShelfForm, last_choice
from game.transactions import in_turn
from solver.board.model import Board
from solver.engine.puzzle import PuzzleError
from solver.formats import read
from solver.views.page import refusal, solver_address
from solver.views.request import Request


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    context = {"board": ripple_toy(), "choice": last_choice(player), "unfinished": _unfinished(player, 1)}
    return render(request, "starting/home.html", context)


@require_page
def play(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    form = ShelfForm(request.POST if request.method == "POST" else None, initial=last_choice(player))
    if form.is_valid():
        with in_turn():
            player = player or identity.enrol(request)
            if stored := inventory.take(form.shelf(), player):
                Player.objects.filter(pk=player.pk).update(last_choice=form.cleaned_data)
                return start_game(request, player, stored)
            transaction.set_rollback(True)
        form.add_error(None, gettext("That shelf is empty just now. Try another, or come back in a minute."))
    unfinished = _unfinished(identity.player_of(request) if form.is_bound else player, 3)
    return render(request, "starting/new.html", {"form": form, "unfinished": unfinished})


@require_page
def puzzle(request: HttpRequest, slug: str) -> HttpResponse:
    """Where a shared link or a printed code leads. It shows the puzzle, and nobody's game."""
    stored = get_object_or_404(StoredPuzzle, slug=slug)
    if not stored.solution:
        return redirect(solver_address(stored.link))
    player = identity.player_of(request)
    own = player and player.games.filter(puzzle=stored).unfinished().first()
    if request.method == "POST":
        return redirect(own) if own else start_game(request, player or identity.enrol(request), stored)
    context = {
        "stored": stored,
        "board": Board(stored.parsed, gettext("The puzzle, {kind}").format(kind=stored)),
        "own": own,
    }
    return render(request, "starting/puzzle.html", context)


@require_POST
def import_puzzle(request: Request) -> HttpResponse:
    """The solver's Play this."""
    try:
        reading = read(request.POST.get("text", ""))
    except PuzzleError as error:
        return refusal(request, str(error))
    stored = inventory.keep_private(reading.puzzle)
    if not stored.solution:
        return refusal(request, gettext("Only a puzzle with exactly one solution can be played."), reading)
    with in_turn():
        game = Game.objects.create(player=identity.enrol(request), puzzle=stored)
        load_marks(game, reading, identity.device_digest(request))
    return identity.remember(request, redirect(game))


def _unfinished(player: Player | None, most: int) -> list[Game]:
    return list(player.games.unfinished()[:most]) if player else []
