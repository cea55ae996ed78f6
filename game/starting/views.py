"""The ways into a game: a shelf, a shared puzzle, or one that the player entered."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from game.guide.diagrams import ripple_toy
from game.http import require_page
from game.models import Game, Player, StoredPuzzle
from game.players import identity
from game.starting.games import NoPuzzle, load_marks, open_game, start_game
from game.stock import inventory
from game.stock.forms import ShelfForm, last_choice
from solver.board.model import Board
from solver.engine.puzzle import PuzzleError
from solver.views.page import refusal, show_link, solver_address
from solver.views.request import Request
from solver.workers.jobs import read_in_turn

_LONGEST_REDIRECT = 2000
"""A proxy has only a few kilobytes for a response's headers."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    context = {"board": ripple_toy(), "choice": last_choice(player), "unfinished": _unfinished(player, 1)}
    return render(request, "starting/home.html", context)


@require_page
def play(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    form = ShelfForm(request.POST if request.method == "POST" else None, initial=last_choice(player))

    def deal(player: Player) -> Game:
        Player.objects.filter(pk=player.pk).update(last_choice=form.cleaned_data)
        return start_game(player, inventory.take(form.shelf(), player))

    if form.is_valid():
        with suppress(NoPuzzle):
            return open_game(request, deal)
        form.add_error(None, gettext("That shelf is empty just now. Try another, or come back in a minute."))
    unfinished = _unfinished(player, 3)
    return render(request, "starting/new.html", {"form": form, "unfinished": unfinished})


@require_page
def puzzle(request: Request, slug: str) -> HttpResponse:
    """Where a shared link or a printed code leads. It shows the puzzle, and nobody's game."""
    stored = get_object_or_404(StoredPuzzle, slug=slug)
    if not stored.solution:
        address = solver_address(stored.link)
        return redirect(address) if len(address) <= _LONGEST_REDIRECT else show_link(request, stored.link)

    def own_game(player: Player | None) -> Game | None:
        return player.games.filter(puzzle=stored).unfinished().first() if player else None

    if request.method == "POST":
        return open_game(request, lambda player: own_game(player) or start_game(player, stored))
    own = own_game(identity.player_of(request))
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
        reading = read_in_turn(request.POST.get("text", ""))
    except PuzzleError as error:
        return refusal(request, str(error))
    stored = inventory.keep_private(reading.puzzle)
    if not stored.solution:
        return refusal(request, gettext("Only a puzzle with exactly one solution can be played."), reading)

    def start(player: Player) -> Game:
        game = Game.objects.create(player=player, puzzle=stored)
        load_marks(game, reading, identity.device_digest(request))
        return game

    return open_game(request, start)


def _unfinished(player: Player | None, most: int) -> list[Game]:
    return list(player.games.unfinished()[:most]) if player else []
