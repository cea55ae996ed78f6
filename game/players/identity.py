"""Who is playing. A cookie names a device, and one or more devices make a player."""

import hashlib
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse

from game import presses
from game.models import Device, Game, Player

COOKIE = "ripple_player"
COOKIE_LIFE = timedelta(days=400)
"""The longest that browsers allow. It starts again whenever a game is opened."""


def device_digest(request: HttpRequest) -> str:
    """The digest of the browser's cookie, or blank if it has none."""
    return digest_of(token) if (token := request.COOKIES.get(COOKIE)) else ""


def player_of(request: HttpRequest) -> Player | None:
    if COOKIE not in request.COOKIES:
        return None
    return Player.objects.filter(devices=device_digest(request)).first()


def game_of(request: HttpRequest, key: str) -> Game | None:
    """The player's game with this key or alias. Somebody else's is as absent as one that never was."""
    games = Game.objects.filter(player__devices=device_digest(request)).select_related(
        "puzzle", "player", "publication", "entry__puzzle_set", "member"
    )
    return games.filter(key=key).first() or games.filter(aliases=key).first()


def presser_of(request: HttpRequest) -> Player | None:
    """The player who pressed a button, even if the cookie that their first tap earned never reached them."""
    if player := player_of(request):
        return player
    request.COOKIES[COOKIE] = presses.secret_of(request, "player")
    return player_of(request)


def enrol(request: HttpRequest) -> Player:
    """The request's player, made if need be, and locked. Pass the response through `remember`."""
    presser_of(request)
    return enrol_device(device_digest(request))


def enrol_device(digest: str) -> Player:
    """The device's player, made if need be, and locked."""
    if not Device.objects.filter(digest=digest).exists():
        with suppress(IntegrityError), transaction.atomic():  # The other tap of two may get there first.
            Device.objects.create(digest=digest, player=Player.objects.create())
    return Player.objects.select_for_update(of=["self"]).get(devices=digest)


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    token = request.COOKIES[COOKIE]
    response.set_cookie(COOKIE, token, COOKIE_LIFE, secure=settings.HTTPS, httponly=True, samesite="Lax")
    return response


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
