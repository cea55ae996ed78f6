"""A game's page, and the three endpoints that it posts to. Each takes the moves not yet acknowledged."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from game.http import small_number
from game.models import Game
from game.play import advice, marks
from game.play.moves import parse_moves
from game.play.rules import Play
from game.play.tally import count_hint, finish
from game.players import identity
from game.stock.forms import choice_like
from game.transactions import in_turn
from solver.board.model import Board
from solver.engine.puzzle import Grid

Panel = Callable[[HttpRequest, Game, Grid], dict[str, Any]]


def own_game(request: HttpRequest, key: str, games: QuerySet[Game]) -> Game:
    """Someone else's game is as absent as one that never was."""
    return get_object_or_404(
        games.select_related("puzzle"), key=key, player__devices=identity.device_digest(request)
    )


@require_safe
@ensure_csrf_cookie
def game_page(request: HttpRequest, key: str) -> HttpResponse:
    game = own_game(request, key, Game.objects.all())
    context = {
        "game": game,
        "board": _board(Play(game)),
        "choice": choice_like(game.puzzle),
        "numbers": range(1, game.puzzle.biggest_room + 1),
        "share_address": request.build_absolute_uri(game.puzzle.get_absolute_url()),
    }
    return identity.remember(request, render(request, "play/page.html", context))


def takes_moves(panel: Panel) -> Callable[[HttpRequest, str], HttpResponse]:
    """Save the moves, and only then, outside the transaction, ask `panel` what to tell the player."""

    @require_POST
    @wraps(panel)
    def view(request: HttpRequest, key: str) -> HttpResponse:
        try:
            sent = parse_moves(request.POST.get("moves", "[]"))
        except ValueError:
            return HttpResponseBadRequest(
                gettext("We couldn’t read those moves. Reload the page."), content_type="text/plain"
            )
        with in_turn():
            game = own_game(request, key, Game.objects.select_for_update(of=["self"]))
            is_in_step = request.POST.get("version") == str(game.version)
            play = Play(game)
            if sent and not game.finished:
                play.receive(sent)
                play.save()
        board = _board(play)
        context = {} if game.finished else panel(request, game, tuple(board.grid or ()))
        if game.finished:
            context["choice"] = choice_like(game.puzzle)
        squares = map(board.square, play.changed if is_in_step else play.puzzle.squares)
        context |= {"game": game, "board": board, "squares": squares}
        return render(request, "play/reply.html", context)

    return view


@takes_moves
def moves(request: HttpRequest, game: Game, grid: Grid) -> dict[str, Any]:
    return {}


@takes_moves
def check(request: HttpRequest, game: Game, grid: Grid) -> dict[str, Any]:
    review = advice.check(game.puzzle, grid)
    if review.is_solved:
        finish(game)
        return {}
    return {"review": review, "shows_where": request.POST.get("stage") == "where"}


@takes_moves
def hint(request: HttpRequest, game: Game, grid: Grid) -> dict[str, Any]:
    if grid == game.puzzle.answer:
        finish(game)
        return {}
    near = request.POST.get("near", "")
    found = advice.hint(game.puzzle, grid, small_number(near))
    count_hint(game, found, grid)
    return {"hint": found, "near": near, "shows_why": request.POST.get("stage") == "why"}


def _board(play: Play) -> Board:
    grid = marks.grid_of(play.puzzle, play.marks)
    return Board(
        play.puzzle,
        gettext("Puzzle, {kind}").format(kind=play.game.puzzle),
        grid,
        marks.notes_of(play.marks),
        id="board",
    )
