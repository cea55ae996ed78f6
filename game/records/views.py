"""My games, and what a player can do with their own data."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.http import require_page
from game.models import Player, StoredPuzzle
from game.players import dates, identity, streaks
from game.records import totals
from game.records.download import everything
from game.transactions import delete_in_turns

_PAGE = 12


@require_safe
def my_games(request: HttpRequest) -> HttpResponse:
    context = {}
    if player := identity.player_of(request):
        context = {
            "player": player,
            "unfinished": Paginator(player.games.unfinished(), _PAGE).get_page(request.GET.get("unfinished")),
            "finished": Paginator(player.games.finished(), _PAGE).get_page(request.GET.get("finished")),
            "times": totals.times_by_shelf(player),
            "hints": totals.hints_by_technique(player),
            "streak": streaks.streak_of(player, dates.today_of(request)),
        }
    with timezone.override(dates.zone_of(request)):
        return render(request, "records/my_games.html", context)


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
        return render(request, "records/delete.html", {"count": player.games.count() if player else 0})
    if player:
        entered = list(player.games.filter(puzzle__in_stock=False).values_list("puzzle", flat=True))
        delete_in_turns(player.games.all(), at_a_time=5)  # Each may have a long history.
        delete_in_turns(Player.objects.filter(pk=player.pk))
        delete_in_turns(StoredPuzzle.objects.unused().filter(pk__in=entered))
    messages.success(request, gettext("Your games and times are deleted."))
    response = redirect("my_games")
    response.delete_cookie(identity.COOKIE)
    return response
