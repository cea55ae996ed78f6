"""Who a request is from. A class shares an address, and each pupil has a browser."""

import ipaddress
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest

from game.players.identity import COOKIE
from solver.workers.queue import Client

Who = Client | str
"""A browser, or an address."""

_LONGEST_NAME = 64


def client_of(request: HttpRequest) -> Client:
    """All the browsers at an address that have no cookie yet are one."""
    cookie = request.COOKIES.get(COOKIE) or request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return Client(client_address(request), cookie[:_LONGEST_NAME])


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy adds an address on the right. Anything further left is the client's own claim."""
    forwarded = [part.strip() for part in request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")]
    chain = [*filter(None, forwarded), request.META.get("REMOTE_ADDR", "")]
    return _household(chain[max(0, len(chain) - 1 - settings.PROXIES)][:_LONGEST_NAME])


@lru_cache(maxsize=4096)
def _household(text: str) -> str:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return text
    if isinstance(address, ipaddress.IPv6Address):
        # One household has a whole /64.
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return text
