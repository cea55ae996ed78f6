"""My games, and what a player can do with their own data."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game import presses
from game.course.progress import STAGE_COOKIE, progress_of
from game.http import require_page
from game.models import Game, Player, StoredPuzzle
from game.my_games import totals
from game.my_games.charts import chart_of
from game.my_games.download import everything
from game.players import dates, identity, streaks
from game.players.times import times_by_shelf
from game.transactions import delete_in_turns, in_turn
from solver.language import remembering_messages

_PAGE = 12
_REMOVED_REMEMBERED = 200
_FORGET_COOKIE = "ripple_forget"
"""Tells the next page to clear what the browser keeps. Clear-Site-Data would do so only over HTTPS."""


@require_safe
@remembering_messages()
def my_games(request: HttpRequest) -> HttpResponse:
    context = {}
    if player := identity.player_of(request):
        context = {
            "player": player,
            "unfinished": Paginator(player.games.unfinished(), _PAGE).get_page(request.GET.get("unfinished")),
            "finished": Paginator(player.games.finished(), _PAGE).get_page(request.GET.get("finished")),
            "charts": list(map(chart_of, times_by_shelf(player.games.all()))),
            "progress": progress_of(request, player),
            "hints": totals.hints_by_technique(player),
            "streak": streaks.streak_of(player, dates.today_of(request)),
        }
    with timezone.override(dates.zone_of(request)):
        return render(request, "my_games/my_games.html", context)


@require_page
def remove(request: HttpRequest, key: str) -> HttpResponse:
    games = Game.objects.filter(key=key, player__devices=identity.device_digest(request))
    if not (game := games.select_related("puzzle", "player").first()):
        if request.method != "POST" or presses.FIELD not in request.POST:
            raise Http404
        return redirect("my_games")  # The first of two taps has removed it.
    if request.method != "POST":
        with timezone.override(dates.zone_of(request)):
            return render(request, "my_games/remove.html", {"game": game, "games": [game]})
    with in_turn():
        removed = [*game.player.removed, game.puzzle_id][-_REMOVED_REMEMBERED:]
        Player.objects.filter(pk=game.player_id).update(removed=removed)
    delete_in_turns(Game.objects.filter(pk=game.pk))
    delete_in_turns(StoredPuzzle.objects.unused().filter(pk=game.puzzle_id))
    messages.success(request, gettext("That game is removed."))
    return redirect("my_games")


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        everything(identity.player_of(request)),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": 'attachment; filename="ripple-games.json"'},
    )


@require_page
def delete(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    if request.method != "POST":
        return render(request, "my_games/delete.html", {"count": player.games.count() if player else 0})
    if player:
        entered = list(player.games.filter(puzzle__in_stock=False).values_list("puzzle", flat=True))
        delete_in_turns(player.games.all(), at_a_time=5)  # Each may have a long history.
        delete_in_turns(Player.objects.filter(pk=player.pk))
        delete_in_turns(StoredPuzzle.objects.unused().filter(pk__in=entered))
    messages.success(request, gettext("Your games, times and progress are deleted."))
    response = redirect("my_games")
    response.delete_cookie(identity.COOKIE)
    response.delete_cookie(STAGE_COOKIE)
    response.set_cookie(_FORGET_COOKIE, "1", max_age=60, samesite="Lax")
    return response
