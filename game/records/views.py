"""My games, and what a player can do with their own data."""

import segno
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest
from django.http import HttpResponse
from django.http import JsonResponse
from django.shortcuts import redirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST
from django.views.decorators.http import require_safe

from game.http import require_page
from game.models import StoredPuzzle
from game.players import identity
from game.records import totals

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
            "streak": totals.daily_streak(player, identity.today_of(request)),
        }
    with timezone.override(identity.zone_of(request)):
        return render(request, "records/my_games.html", context)


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        totals.everything(identity.player_of(request)),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": 'attachment; filename="ripple-games.json"'},
    )


@require_page
def delete(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    if request.method != "POST":
        return render(request, "records/delete.html", {"count": player.games.count() if player else 0})
    if player:
        with transaction.atomic():
            entered = list(player.games.filter(puzzle__in_stock=False).values_list("puzzle", flat=True))
            player.delete()
            StoredPuzzle.objects.unused().filter(pk__in=entered).delete()
    messages.success(request, "Your games and times are deleted.")
    response = redirect("my_games")
    response.delete_cookie(identity.COOKIE)
    return response


@require_POST
def transfer_offer(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    if not player:
        return redirect("my_games")
    address = request.build_absolute_uri(reverse("transfer", args=[identity.offer_transfer(player)]))
    code = mark_safe(segno.make_qr(address).svg_inline(omitsize=True, light="#fff"))
    return render(request, "players/transfer_offer.html", {"address": address, "code": code})


@require_page
def transfer(request: HttpRequest, token: str) -> HttpResponse:
    owner = identity.player_offering(token)
    if owner and request.method == "POST":
        if identity.accept_transfer(token, identity.enrol(request)):
            messages.success(request, "Done. Both devices now share the same games.")
            return identity.remember(request, redirect("my_games"))
        owner = None
    context = {"owner": owner, "player": identity.player_of(request)}
    return render(request, "players/transfer.html", context, status=200 if owner else 404)
