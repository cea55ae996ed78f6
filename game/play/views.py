"""A game's page, and the three endpoints that it posts to. Each takes the moves not yet acknowledged."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from game.advice import hints as advice
from game.advice.path import path_json
from game.http import small_number
from game.models import Game, StoredPuzzle
from game.moves import marks
from game.moves.move import Move, parse_moves
from game.play import replies
from game.play.finish import finish_context
from game.players import dates, identity
from game.saving import history, tickets, writing
from game.saving.batches import Batch, Origin
from game.saving.hints_taken import catch_up, count_hint, finish
from game.stock.forms import choice_like

Panel = Callable[[HttpRequest, Batch, Origin], dict[str, Any]]

_PATH_SECONDS = 30 * 24 * 3600


@require_safe
@ensure_csrf_cookie
def game_page(request: HttpRequest, key: str) -> HttpResponse:
    """Someone else's game is as absent as one that never was."""
    games = Game.objects.select_related("puzzle")
    game = get_object_or_404(games, key=key, player__devices=identity.device_digest(request))
    return identity.remember(request, _page(request, game))


@require_safe
@ensure_csrf_cookie
def spare_page(request: HttpRequest, ticket: str) -> HttpResponse:
    """A device keeps this under the address that the game will have."""
    if not (game := tickets.read_ticket(ticket, identity.device_digest(request))):
        raise Http404
    return _page(request, game, ticket)


@require_safe
@cache_control(private=True, max_age=_PATH_SECONDS)
def path(request: HttpRequest, slug: str) -> HttpResponse:
    stored = get_object_or_404(StoredPuzzle.objects.exclude(solution=""), slug=slug)
    return HttpResponse(path_json(stored), content_type="application/json")


def _page(request: HttpRequest, game: Game, ticket: str = "") -> HttpResponse:
    batch = Batch.empty(game)
    context = {
        "game": game,
        "ticket": ticket,
        "board": replies.board_of(batch),
        "state": replies.state_html(batch, replies.snapshot(batch)),
        "choice": choice_like(game.puzzle),
        "numbers": range(1, game.puzzle.biggest_room + 1),
        "share_address": request.build_absolute_uri(game.puzzle.get_absolute_url()),
        "is_newcomer": not ticket and not game.player.games.finished().exists(),
    }
    if game.finished:
        context |= finish_context(game, dates.today_of(request))
    return render(request, "play/page.html", context)


def takes_moves(panel: Panel) -> Callable[[HttpRequest, str], HttpResponse]:
    """Save the moves, and only then ask `panel` what to tell the player."""

    @require_POST
    @wraps(panel)
    def view(request: HttpRequest, key: str) -> HttpResponse:
        try:
            sent = parse_moves(request.POST.get("moves", "[]" if request.POST else ""))
        except ValueError:
            return _refusal(400, gettext("We couldn’t read those moves. Reload the page."))
        device = identity.device_digest(request)
        origin = Origin.of(device, _whole(request, "version"), _whole(request, "now"))
        tickets.begin(key, device, sent, origin)
        try:
            batch = writing.receive(key, device, sent, origin)
        except Game.DoesNotExist:
            raise Http404 from None
        if not batch.is_whole and origin.is_release_1:
            # It would take any 200 to mean that all of its moves are saved.
            return _refusal(429, gettext("Those were many moves at once. Some are still to be saved."))
        catch_up(batch, sent, origin)
        context = panel(request, batch, origin) if batch.is_whole and not batch.game.finished else {}
        if batch.game.finished:
            context = finish_context(batch.game, dates.today_of(request))
            context["is_release_1"] = origin.is_release_1
        state = _state(batch, sent, origin)
        if not context:
            return HttpResponse(state)
        return render(request, "play/reply.html", context | {"game": batch.game, "state": state})

    return view


@takes_moves
def moves(request: HttpRequest, batch: Batch, origin: Origin) -> dict[str, Any]:
    return {}


@takes_moves
def check(request: HttpRequest, batch: Batch, origin: Origin) -> dict[str, Any]:
    found = advice.check(batch.game.puzzle, batch.state.marks)
    if found.is_solved:
        finish(batch.game, origin.arrived)
        return {}
    rewound = replies.rewound(batch) if found.wrong else ""
    return {"check": found, "rewound": rewound, "shows_where": request.POST.get("stage") == "where"}


@takes_moves
def hint(request: HttpRequest, batch: Batch, origin: Origin) -> dict[str, Any]:
    game = batch.game
    grid = marks.grid_of(game.puzzle.parsed, batch.state.marks)
    if grid == game.puzzle.answer:
        finish(game, origin.arrived)
        return {}
    near = request.POST.get("near", "")
    find = advice.hint_without_notes if origin.is_release_1 else advice.hint
    found = find(game.puzzle, batch.state.marks, small_number(near))
    count_hint(game, found.technique, found.signature(grid), batch.version, batch.elapsed_ms)
    shows_why = request.POST.get("stage") == "why"
    return {"hint": found, "near": near, "shows_why": shows_why, "notes": json.dumps(found.notes)}


def _state(batch: Batch, sent: list[Move], origin: Origin) -> str:
    """A page that was behind gets every square, and otherwise those that have changed."""
    is_in_step = origin.version == batch.first_version
    squares = batch.changed_squares if is_in_step else batch.game.puzzle.parsed.squares
    if origin.is_release_1 or (is_in_step and batch.is_foreseeable):
        news = replies.receipt(batch, {move.sender for move in sent})
    else:
        elsewhere = not is_in_step and history.was_played_elsewhere(
            batch.game, origin.device, origin.version or 0
        )
        news = replies.snapshot(batch, was_played_elsewhere=elsewhere)
    return replies.state_html(batch, news, squares)


def _whole(request: HttpRequest, field: str) -> int | None:
    text = request.POST.get(field, "")
    return int(text) if text.isdecimal() and len(text) <= 15 else None


def _refusal(status: int, message: str) -> HttpResponse:
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
