"""My games, and removing one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game import presses
from game.course.progress import progress_of
from game.http import require_page
from game.models import Game, Player
from game.my_games import totals
from game.my_games.charts import chart_of
from game.players import dates, identity, pupils, streaks
from game.players.times import times_by_shelf
from game.saving.deleting import delete_games
from game.transactions import write_transaction
from solver.language import remembering_messages

_PAGE = 12
_REMOVED_REMEMBERED = 200


@require_safe
@remembering_messages()
def my_games(request: HttpRequest) -> HttpResponse:
    context = {}
    if player := identity.player_of(request):
        games = pupils.games_to_list(request, player)
        context = {
            "player": player,
            "unfinished": Paginator(games.unfinished(), _PAGE).get_page(request.GET.get("unfinished")),
            "finished": Paginator(games.finished(), _PAGE).get_page(request.GET.get("finished")),
            "charts": list(map(chart_of, times_by_shelf(player.games.all()))),
            "progress": progress_of(request, player),
            "hints": totals.hints_by_technique(player),
            "streak": streaks.streak_of(player, dates.today_of(request)),
        }
    with timezone.override(dates.zone_of(request)):
        return render(request, "my_games/my_games.html", context)


@require_page
def remove(request: HttpRequest, key: str) -> HttpResponse:
    player = identity.player_of(request)
    games = pupils.games_to_list(request, player).filter(key=key) if player else Game.objects.none()
    if not (game := games.select_related("puzzle", "player").first()):
        if request.method != "POST" or presses.FIELD not in request.POST:
            raise Http404
        return redirect("my_games")  # The first of two taps has removed it.
    if request.method != "POST":
        with timezone.override(dates.zone_of(request)):
            return render(request, "my_games/remove.html", {"game": game, "games": [game]})
    with write_transaction():
        removed = [*game.player.removed, game.puzzle_id][-_REMOVED_REMEMBERED:]
        Player.objects.filter(pk=game.player_id).update(removed=removed)
    delete_games(Game.objects.filter(pk=game.pk))
    messages.success(request, gettext("That game is removed."))
    return redirect("my_games")
