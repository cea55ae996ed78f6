"""A bound on what one client can add to the database in a day.

Every row that a POST adds to the game's tables is weighed as it is written, so no table can be missed.
"""

import math
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from time import monotonic
from typing import Any

from cachetools import LRUCache
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from game.transactions import write_transaction
from ripple_site.errors import too_many
from ripple_site.limits.clients import client_of
from ripple_site.models import Tally

ADDRESS_BYTES = 190_000_000
BROWSER_BYTES = 30_000_000
"""So that one browser can't use up its class's share."""
_DAY = timedelta(days=1)
_TALLIED_EVERY_BYTES = 100_000
"""Until then a process keeps the count to itself, so most requests cost no query."""
_ROW_BYTES = 100
"""A row's numbers, and its entries in indexes."""
_SHORT_TEXT, _COPIES_OF_LONG_TEXT = 64, 3
"""What a move writes is stored in its history, and again in its game's board and checkpoint."""
_ALWAYS_ALLOWED = "game_tombstone"
"""Deleting frees more than it takes."""


class StorageSpent(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


@dataclass
class _Account:
    who: object
    most: int
    untallied: int = 0
    spent_until: float = 0


class StorageLimit:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._lock = threading.Lock()
        self._accounts: LRUCache[object, _Account] = LRUCache(10_000)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not settings.RATE_LIMITS or request.method != "POST":
            return self.get_response(request)
        client, written = client_of(request), 0
        with self._lock:
            shares = [(client.address, ADDRESS_BYTES), (client, BROWSER_BYTES)]
            accounts = [self._accounts.setdefault(who, _Account(who, most)) for who, most in shares]

        def weigh(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
            nonlocal written
            table = sql.partition("INTO ")[2].lstrip('"')
            if table.startswith("game_"):
                wait = max(account.spent_until for account in accounts) - monotonic()
                if wait > 0 and not table.startswith(_ALWAYS_ALLOWED):
                    raise StorageSpent(math.ceil(wait))
                written += sum(map(_bytes_of, values if many else [values]))
            return execute(sql, values, many, context)

        with connection.execute_wrapper(weigh):
            response = self.get_response(request)
        for account in accounts if written else ():
            self._charge(account, written)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, StorageSpent):
            return None
        return too_many(request, gettext("That is more than we can store in one day."), exception.seconds)

    def _charge(self, account: _Account, size: int) -> None:
        with self._lock:
            account.untallied += size
            if (size := account.untallied) < _TALLIED_EVERY_BYTES:
                return
            account.untallied = 0
        key = salted_hmac("storage", repr(account.who), algorithm="sha256").hexdigest()
        with suppress(DatabaseError), write_transaction():
            end = (now := timezone.now()) + _DAY
            Tally.objects.filter(key=key, expires__lte=now).delete()
            Tally.objects.filter(key=key, expires__gt=end).update(expires=end)  # The clock was put back.
            tally = Tally.objects.get_or_create(key=key, defaults={"expires": end})[0]
            Tally.objects.filter(key=key).update(count=F("count") + size)
            if tally.count + size >= account.most:
                account.spent_until = monotonic() + (tally.expires - now).total_seconds()


def _bytes_of(row: Sequence[Any]) -> int:
    sizes = (len(value) for value in row if isinstance(value, str))
    return _ROW_BYTES + sum(size if size <= _SHORT_TEXT else size * _COPIES_OF_LONG_TEXT for size in sizes)
