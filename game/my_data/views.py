"""Downloading and deleting all of a player's data."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.course.progress import STAGE_COOKIE
from game.http import require_page
from game.my_data import belongings
from game.players import identity, keys, pupils
from game.sets.visits import OFFLINE_COOKIE

_FORGET_COOKIE = "ripple_forget"
"""Tells the next page what to clear from the browser. Clear-Site-Data would do so only over HTTPS."""


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        belongings.everything(identity.player_of(request)),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": 'attachment; filename="ripple-games.json"'},
    )


@require_page
def delete(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    if request.method != "POST":
        return render(
            request, "my_data/delete.html", {"count": player.games.on_record().count() if player else 0}
        )
    if player:
        belongings.delete_everything(player)
    messages.success(request, gettext("Your games, times and progress are deleted."))
    return as_a_newcomer(forgetting="everything")


def as_a_newcomer(forgetting: str) -> HttpResponse:
    """Lead to My games with no player. The browser is to forget "everything", or only its "games"."""
    response = redirect("my_games")
    response.delete_cookie(identity.COOKIE)
    response.delete_cookie(keys.COOKIE, reverse("key"))
    for name in STAGE_COOKIE, pupils.COOKIE, OFFLINE_COOKIE:
        response.delete_cookie(name)
    response.set_cookie(_FORGET_COOKIE, forgetting, max_age=60, samesite="Lax")
    return response
