"""Who is playing. A cookie names a device, and one or more devices make a player."""

import hashlib
import secrets
from datetime import date
from datetime import timedelta
from datetime import timezone as fixed_zone

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.http import HttpResponse
from django.utils import timezone

from game.models import Device
from game.models import Player

COOKIE = "ripple_player"
OFFSET_COOKIE = "ripple_utc_offset"
COOKIE_LIFE = timedelta(days=400)
"""The longest that browsers allow. It starts again whenever a game is opened."""
TRANSFER_LIFE = timedelta(hours=24)


def device_digest(request: HttpRequest) -> str:
    return _digest(request.COOKIES.get(COOKIE, ""))


def player_of(request: HttpRequest) -> Player | None:
    if COOKIE not in request.COOKIES:
        return None
    return Player.objects.filter(devices=device_digest(request)).first()


def enrol(request: HttpRequest) -> Player:
    """The request's player, made if need be. Pass the response through `remember`."""
    if player := player_of(request):
        return player
    request.COOKIES[COOKIE] = secrets.token_urlsafe(32)
    with transaction.atomic():
        player = Player.objects.create()
        Device.objects.create(digest=device_digest(request), player=player)
    return player


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    token = request.COOKIES[COOKIE]
    response.set_cookie(COOKIE, token, COOKIE_LIFE, secure=settings.HTTPS, httponly=True, samesite="Lax")
    return response


def zone_of(request: HttpRequest) -> fixed_zone:
    """The player's own time zone, as their browser last gave it, or UTC."""
    try:
        minutes = int(request.COOKIES.get(OFFSET_COOKIE, ""))
    except ValueError:
        minutes = 0
    return fixed_zone(timedelta(minutes=min(max(minutes, -12 * 60), 14 * 60)))


def today_of(request: HttpRequest) -> date:
    return timezone.localdate(timezone=zone_of(request))


def offer_transfer(player: Player) -> str:
    """A token that works once, and replaces any earlier one."""
    token = secrets.token_urlsafe(24)
    player.transfer_digest, player.transfer_expires = _digest(token), timezone.now() + TRANSFER_LIFE
    player.save(update_fields=["transfer_digest", "transfer_expires"])
    return token


def player_offering(token: str) -> Player | None:
    return Player.objects.filter(transfer_digest=_digest(token), transfer_expires__gt=timezone.now()).first()


@transaction.atomic
def accept_transfer(token: str, newcomer: Player) -> bool:
    """Join the newcomer's games and devices to those of the player who made the offer."""
    owner = player_offering(token)
    if not owner or owner == newcomer:
        return bool(owner)
    if not Player.objects.filter(pk=owner.pk, transfer_digest=_digest(token)).update(transfer_digest=""):
        return False
    newcomer.games.update(player=owner)
    newcomer.devices.update(player=owner)
    newcomer.delete()
    return True


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
