"""Knowing one press of a button when it arrives twice. `{% press %}` gives each form a token for that."""

import secrets

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

FIELD = "press"
_SHORTEST_TOKEN = 16


def secret_of(request: HttpRequest, purpose: str) -> str:
    """A secret that is the same for every arrival of one press, and otherwise unguessable."""
    token = request.POST.get(FIELD, "")
    if len(token) < _SHORTEST_TOKEN:
        return secrets.token_hex(32)
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return salted_hmac(purpose, repr((browser, token)), algorithm="sha256").hexdigest()


def name_of(request: HttpRequest) -> str:
    """Tells this press from any other, and from the same form with other choices."""
    choices = sorted(item for item in request.POST.items() if item[0] != "csrfmiddlewaretoken")
    return secret_of(request, repr((request.path, choices)))[:32]
