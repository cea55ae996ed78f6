"""Limits on costly requests, for each client. The counts are in the database, so processes share them."""

import math
from collections.abc import Iterable
from contextlib import suppress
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
from django.utils.translation import gettext_lazy

from game.transactions import write_transaction
from ripple_site.errors import too_many
from ripple_site.limits.clients import client_of
from ripple_site.models import Tally
from solver.workers.queue import SolverBusy


class Limit(NamedTuple):
    key: str
    complaint: Promise
    most: int
    """For one browser."""
    seconds: int = 60
    browsers: int = 10
    """An address may do as much as this many: enough for a class of thirty at an ordinary pace."""


SOLVING = Limit("solving", gettext_lazy("That is a lot of solving in a short time."), 60)
IMPORTING = Limit("importing", gettext_lazy("That is a lot of importing in a short time."), 60)
PRINTING = Limit("printing", gettext_lazy("That is a lot of printing in a short time."), 30)
PICTURES = Limit("pictures", gettext_lazy("That is a lot of pictures in a short time."), 30)
STARTING = Limit("starting games", gettext_lazy("That is a lot of starting games in a short time."), 120)
ANSWERING = Limit("answering", gettext_lazy("That is a lot of answers in a short time."), 120)
PACKING = Limit("packing", gettext_lazy("That is a lot of requests in a short time."), 30)
SIGNING_IN = Limit(
    "signing in", gettext_lazy("That is a lot of signing in in a short time."), 10, 15 * 60, browsers=1
)

_COUNTED = "ripple.counted"

# By route name. As a rule only POST is counted: reading a page stores nothing.
LIMITS = {
    "solver:solve": SOLVING,
    "solver:read": IMPORTING,
    "solver:picture": PICTURES,
    "import": IMPORTING,
    "share": IMPORTING,
    "print": PRINTING,
    "print_file": PRINTING,
    "try_it": ANSWERING,
    "play": STARTING,
    "puzzle": STARTING,
    "daily_day": STARTING,
    "daily": STARTING,
    "key": STARTING,
    "use_key": STARTING,
    "offline": PACKING,
    "admin:login": SIGNING_IN,
}
_COUNTED_ON_GET = {"print_file"}
"""A page without JavaScript can start a download only by a GET."""


class CountLimits(MiddlewareMixin):
    """A request that is refused, by us or for want of the worker, is not counted."""

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        if not (settings.RATE_LIMITS and request.resolver_match):
            return None
        route = request.resolver_match.view_name
        is_counted = request.method == "POST" or route in _COUNTED_ON_GET
        if not (is_counted and (limit := LIMITS.get(route))):
            return None
        client = client_of(request)
        shares = {_key(limit, client.address): limit.most * limit.browsers, _key(limit, client): limit.most}
        try:
            wait = _count(shares, limit.seconds)
        except DatabaseError:
            if limit is SIGNING_IN:
                raise
            return None  # The solver can work without a database, and the other views report it themselves.
        if wait:
            return too_many(request, str(limit.complaint), wait)
        request.META[_COUNTED] = list(shares)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if isinstance(exception, SolverBusy) and _COUNTED in request.META:
            with suppress(DatabaseError), write_transaction():
                Tally.objects.filter(key__in=request.META[_COUNTED], count__gt=0).update(count=F("count") - 1)


def _key(limit: Limit, who: object) -> str:
    return salted_hmac(limit.key, repr(who), algorithm="sha256").hexdigest()


def _count(shares: dict[str, int], seconds: int) -> int:
    """Add one to each of these tallies. If any is full, add to none, and give the seconds to wait."""
    tallies = Tally.objects.filter(key__in=shares).order_by("key")
    # A client that keeps knocking takes no turn from those who write.
    if 0 < (wait := _wait(tallies, shares)) <= seconds:
        return wait
    with write_transaction():
        now = timezone.now()
        end = now + timedelta(seconds=seconds)
        Tally.objects.filter(expires__lte=now).delete()
        tallies.filter(expires__gt=end).update(expires=end)  # The clock has been put back.
        fresh = [Tally(key=key, expires=end) for key in sorted(shares)]
        Tally.objects.bulk_create(fresh, ignore_conflicts=True)
        if not (wait := _wait(tallies.select_for_update(), shares)):
            tallies.update(count=F("count") + 1)
    return wait


def _wait(tallies: Iterable[Tally], shares: dict[str, int]) -> int:
    full = [
        (tally.expires - timezone.now()).total_seconds()
        for tally in tallies
        if tally.count >= shares[tally.key]
    ]
    return math.ceil(max([0, *full]))
