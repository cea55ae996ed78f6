"""Limits on costly requests, for each client. The counts are in the database, so processes share them."""

import ipaddress
import math
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import DatabaseError
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy, ngettext

from ripple_site.errors import problem
from ripple_site.models import Tally


class Limit(NamedTuple):
    key: str
    complaint: Promise
    most: int
    seconds: int = 60


SOLVING = Limit("solving", gettext_lazy("That is a lot of solving in a short time."), 60)
IMPORTING = Limit("importing", gettext_lazy("That is a lot of importing in a short time."), 60)
PRINTING = Limit("printing", gettext_lazy("That is a lot of printing in a short time."), 30)
# A class of thirty shares one address.
STARTING = Limit("starting games", gettext_lazy("That is a lot of starting games in a short time."), 120)
SIGNING_IN = Limit("signing in", gettext_lazy("That is a lot of signing in in a short time."), 10, 15 * 60)

# By route name. Only POST is counted: reading a page is cheap, and stores nothing.
LIMITS = {
    "solver:solve": SOLVING,
    "solver:read": IMPORTING,
    "import": IMPORTING,
    "print": PRINTING,
    "play": STARTING,
    "puzzle": STARTING,
    "daily_day": STARTING,
    "daily": STARTING,
    "transfer_offer": STARTING,
    "transfer": STARTING,
    "admin:login": SIGNING_IN,
}


class RateLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        if not (settings.RATE_LIMITS and request.method == "POST" and request.resolver_match):
            return None
        limit = LIMITS.get(request.resolver_match.view_name)
        try:
            wait = _seconds_to_wait(limit, client_address(request)) if limit else 0
        except DatabaseError:
            if limit is SIGNING_IN:
                raise
            return None  # The solver can work without a database, and the other views report it themselves.
        if not (limit and wait):
            return None
        response = problem(
            request, 429, gettext("Time for a short break"), f"{limit.complaint} {_try_again_in(wait)}"
        )
        response["Retry-After"] = str(wait)
        return response


def _try_again_in(seconds: int) -> str:
    if seconds <= 90:
        return ngettext(
            "Please try again in {count} second.", "Please try again in {count} seconds.", seconds
        ).format(count=seconds)
    minutes = math.ceil(seconds / 60)
    return ngettext(
        "Please try again in {count} minute.", "Please try again in {count} minutes.", minutes
    ).format(count=minutes)


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy adds an address on the right. Anything further left is the client's own claim."""
    forwarded = [part.strip() for part in request.headers.get("X-Forwarded-For", "").split(",")]
    chain = [*filter(None, forwarded), request.META.get("REMOTE_ADDR", "")]
    text: str = chain[max(0, len(chain) - 1 - settings.PROXIES)]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return text
    if isinstance(address, ipaddress.IPv6Address):
        # One household has a whole /64.
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return text


def _seconds_to_wait(limit: Limit, address: str) -> int:
    now = timezone.now()
    key = salted_hmac(limit.key, address, algorithm="sha256").hexdigest()
    with_room = Tally.objects.filter(key=key, expires__gt=now, count__lt=limit.most)
    if with_room.update(count=F("count") + 1):
        return 0
    Tally.objects.filter(expires__lte=now).delete()
    tally, _ = Tally.objects.get_or_create(
        key=key, defaults={"expires": now + timedelta(seconds=limit.seconds)}
    )
    return 0 if with_room.update(count=F("count") + 1) else math.ceil((tally.expires - now).total_seconds())
