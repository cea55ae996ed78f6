"""A game's page, and the three endpoints that it posts to. Each takes the moves not yet acknowledged."""

import json
from collections.abc import Callable
from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from game.advice import hints
from game.advice.check import check as check_board
from game.advice.path import path_json
from game.http import row_number, small_number
from game.models import Game, StoredPuzzle
from game.moves.marks import grid_of
from game.play import protocol, replies
from game.play.finish import finish_context
from game.players import dates, identity
from game.saving import history, writing
from game.saving.batches import Batch
from game.saving.deliveries import Refusal
from game.saving.hints_taken import count_hint
from game.saving.tickets import place_in_set, ticket_for
from game.stock.forms import choice_like

Panel = Callable[[HttpRequest, Batch], dict[str, Any]]

_PATH_SECONDS = 30 * 24 * 3600


@require_safe
@ensure_csrf_cookie
def game_page(request: HttpRequest, key: str) -> HttpResponse:
    if not (game := identity.game_of(request, key)):
        raise Http404
    if game.key != key:
        return redirect(game)
    return identity.remember(request, _page(request, game))


@require_safe
@ensure_csrf_cookie
def unbegun_page(request: HttpRequest, key: str, slug: str, day: date | None = None) -> HttpResponse:
    """A game that is not stored, for a device to keep under the address that it will have."""
    if not (player := identity.player_of(request)):
        raise Http404
    stored, member = (
        get_object_or_404(StoredPuzzle.objects.exclude(solution=""), slug=slug),
        request.GET.get("member", ""),
    )
    origin = place_in_set(player, stored, slugify(request.GET.get("set", "")), row_number(member))
    return _page(request, Game(key=key, player=player, puzzle=stored, day=day, **origin))


@require_safe
@cache_control(private=True, max_age=_PATH_SECONDS)
def path(request: HttpRequest, slug: str) -> HttpResponse:
    stored = get_object_or_404(StoredPuzzle.objects.exclude(solution=""), slug=slug)
    return HttpResponse(path_json(stored), content_type="application/json")


@require_POST
def moves(request: HttpRequest, key: str) -> HttpResponse:
    return _take_moves(request, key)


@require_POST
def check(request: HttpRequest, key: str) -> HttpResponse:
    return _take_moves(request, key, _check_panel)


@require_POST
def hint(request: HttpRequest, key: str) -> HttpResponse:
    return _take_moves(request, key, _hint_panel)


def _page(request: HttpRequest, game: Game) -> HttpResponse:
    batch = Batch.empty(game)
    context = {
        "game": game,
        "board": replies.board_of(batch),
        "state": replies.state_html(batch, replies.snapshot(batch) | {"ticket": ticket_for(game)}),
        "blank_hint": hints.BLANK_HINT,
        "choice": choice_like(game.puzzle),
        "numbers": range(1, game.puzzle.biggest_room + 1),
        "share_address": request.build_absolute_uri((game.published or game.puzzle).get_absolute_url()),
        "is_newcomer": game.pk and not game.player.games.finished().exists(),
    }
    if game.finished:
        context |= finish_context(game, dates.today_of(request))
    return render(request, "play/page.html", context)


def _take_moves(request: HttpRequest, key: str, panel: Panel | None = None) -> HttpResponse:
    """Save the moves, and only then ask `panel` what to tell the player."""
    if not protocol.is_current(request):
        return protocol.outdated(key)
    try:
        delivery = protocol.delivery_in(request)._replace(may_finish=bool(panel))
    except ValueError:
        return protocol.unreadable()
    try:
        batch = writing.receive(key, delivery)
    except Refusal as refusal:
        return protocol.refused(refusal.reason)
    if batch.game.finished:
        context = finish_context(batch.game, dates.today_of(request))
    elif panel and batch.is_whole:
        context = panel(request, batch) | {"stage": request.POST.get("stage")}
    else:
        return HttpResponse(replies.reply_to(delivery, batch))
    context |= {"game": batch.game, "state": replies.reply_to(delivery, batch)}
    return render(request, "play/reply.html", context)


def _check_panel(request: HttpRequest, batch: Batch) -> dict[str, Any]:
    found = check_board(batch.game.puzzle, batch.state.marks, history.to_rewind(batch.game))
    return {"check": found, "rewound": json.dumps(found.rewind.marks)}


def _hint_panel(request: HttpRequest, batch: Batch) -> dict[str, Any]:
    game, near = batch.game, request.POST.get("near", "")
    found = hints.hint(game.puzzle, batch.state.marks, small_number(near))
    signature = found.signature(grid_of(game.puzzle.parsed, batch.state.marks))
    count_hint(game, found.technique, signature, batch.version, batch.elapsed_ms)
    return {"hint": found, "near": near, "notes": json.dumps(found.notes)}
