"""How a route declares its limits. The site that hosts it enforces them."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import Resolver404, URLPattern, URLResolver, path, resolve
from django.utils.functional import Promise

_LONGEST_KEPT_PATH = 100


class Quota(NamedTuple):
    """How much a browser may have in a period, and all those at an address."""

    name: str
    complaint: Promise
    browser: int
    address: int
    seconds: int = 60
    is_strict: bool = False
    """Whether a request fails if the database can't count it."""


class Limits(NamedTuple):
    """How a route's limits differ from those that hold for every request."""

    quota: Quota | None = None
    """Of POSTs, shared by all the routes that name it."""
    counts_gets: bool = False
    least_seconds: float = 0
    """Of processor time, that a browser is charged for each request."""
    takes_pictures: bool = False
    is_essential: bool = False
    """Served whatever processor time others at the address have had."""


ORDINARY = Limits()


def route(address: str, view: Any, limits: Limits, **options: Any) -> URLPattern | URLResolver:
    """Django's `path`, with limits. Those of an included app hold for all its routes."""
    pattern: URLPattern | URLResolver = path(address, view, **options)
    vars(pattern)["limits"] = limits
    return pattern


def limits_of(request: HttpRequest) -> Limits:
    """Its route's limits. Middleware runs before Django has found the route."""
    address = request.path_info
    return _limits_at(address) if len(address) <= _LONGEST_KEPT_PATH else _limits_at.__wrapped__(address)


@lru_cache(maxsize=4096)
def _limits_at(address: str) -> Limits:
    try:
        tried: Any = resolve(address).tried
    except Resolver404:
        return ORDINARY
    return next((part.limits for part in reversed(tried[-1]) if hasattr(part, "limits")), ORDINARY)
