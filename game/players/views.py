"""Using another device."""

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from game.http import require_page
from game.players import identity, transfers


@require_POST
def transfer_offer(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    if not player:
        return redirect("my_games")
    address = request.build_absolute_uri(
        reverse("transfer", args=[transfers.offer_transfer(request, player)])
    )
    code = mark_safe(segno.make_qr(address).svg_inline(omitsize=True, light="#fff"))
    return render(request, "players/transfer_offer.html", {"address": address, "code": code})


@require_page
def transfer(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST" and transfers.accept_transfer(request, token):
        messages.success(request, gettext("Done. Both devices now share the same games."))
        return identity.remember(request, redirect("my_games"))
    owner, player = transfers.offers(token).first(), identity.player_of(request)
    if owner and owner != player and not transfers.is_open(owner):
        owner = None
    context = {"owner": owner, "player": player}
    return render(request, "players/transfer.html", context, status=200 if owner else 404)
