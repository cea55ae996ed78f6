"""A player's key: a secret that is short enough to copy from paper, and brings their data to any device."""

import re
import unicodedata
from textwrap import wrap

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from game import presses
from game.models import Player
from game.players.identity import COOKIE_LIFE, digest_of

COOKIE = "ripple_key"
"""The database has only a digest, so this is how a device can show the key again."""
LENGTH = 24
"""120 bits, so a plain digest is safe, and so is any rate of guessing."""
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def new_key(request: HttpRequest, purpose: str = "key") -> str:
    """A random key, which is the same for both taps of one press."""
    secret = bytes.fromhex(presses.secret_of(request, purpose))
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in secret[:LENGTH])


def as_typed(text: str) -> str:
    """The letters and digits of a key that was typed or pasted, alone or in its link."""
    plain = unicodedata.normalize("NFKC", text).rpartition("#")[2].upper()
    return re.sub(r"[\W_ー]", "", plain).translate(_LOOKALIKES)


def grouped(key: str) -> str:
    return "-".join(wrap(key, 4))


def owner_of(key: str) -> Player | None:
    return Player.objects.filter(keys=digest_of(key)).first()


def held_by(request: HttpRequest, player: Player) -> str | None:
    """The player's key, if this device has it."""
    key = request.COOKIES.get(COOKIE, "")
    return key if owner_of(key) == player else None


def hold(response: HttpResponse, key: str) -> HttpResponse:
    """Have the device keep the key, and send it only to the key's own pages."""
    response.set_cookie(
        COOKIE, key, COOKIE_LIFE, path=reverse("key"), secure=settings.HTTPS, httponly=True, samesite="Lax"
    )
    return response
