"""Every request is charged the processor time that it took, and a client that has had too much must wait.

The accounts are in each web process's memory, so that reading a page stores nothing.
"""

import math
import threading
from collections.abc import Callable
from time import monotonic, thread_time
from typing import NamedTuple

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from game.http import is_a_move
from ripple_site.errors import too_many
from ripple_site.limits.clients import client_of
from solver.workers.pool import LONGEST_WAIT
from solver.workers.queue import Client, current_client


class Allowance(NamedTuple):
    """In seconds of the processor."""

    at_once: float
    each_second: float


BROWSER = Allowance(5, 0.2)
NEWCOMERS = Allowance(10, 0.4)
ADDRESS = Allowance(30, 0.6)
HINT_SECONDS = 0.04
LINK_SECONDS = 0.1
"""The least that a browser is charged for a hint, and for an address with `?p=`."""
_RUNNING = 3
_MOST_QUEUED = 12
_MOST_NEWCOMERS_QUEUED = 40
"""A browser's requests run a few at a time, and only so many may queue."""


class _Account:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._repaid_at = 0.0
        self.running = threading.Semaphore(_RUNNING)
        self.present = 0

    def charge(self, seconds: float) -> None:
        self._repaid_at = max(self._repaid_at, monotonic()) + seconds / self._allowance.each_second

    @property
    def wait(self) -> float:
        """Seconds until it is in credit. Not above 0 if it is now."""
        return self._repaid_at - monotonic() - self._allowance.at_once / self._allowance.each_second


class EffortLimit:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._lock = threading.Lock()
        self._accounts: LRUCache[str | Client, _Account] = LRUCache(10_000)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        current_client.set(client := client_of(request))
        if not settings.RATE_LIMITS:
            return self.get_response(request)
        with self._lock:
            browser = self._account(client, BROWSER if client.browser else NEWCOMERS)
            address = self._account(client.address, ADDRESS)
            is_crowded = browser.present >= (_MOST_QUEUED if client.browser else _MOST_NEWCOMERS_QUEUED)
            browser.present += 1
        try:
            if is_crowded or not browser.running.acquire(timeout=LONGEST_WAIT):
                return _refusal(request, 1)
            try:
                return self._charged(request, browser, address)
            finally:
                browser.running.release()
        finally:
            with self._lock:
                browser.present -= 1

    def _account(self, key: str | Client, allowance: Allowance) -> _Account:
        return self._accounts.get(key) or self._accounts.setdefault(key, _Account(allowance))

    def _charged(self, request: HttpRequest, browser: _Account, address: _Account) -> HttpResponse:
        # Whatever else is going on at their address, a player's own moves are saved.
        wait = browser.wait if is_a_move(request) else max(browser.wait, address.wait)
        if wait > 0:
            return _refusal(request, math.ceil(wait))
        start = thread_time()
        response = self.get_response(request)
        seconds = thread_time() - start
        with self._lock:
            address.charge(seconds)
            browser.charge(max(seconds, _least_charge(request)))
        return response


def _least_charge(request: HttpRequest) -> float:
    if request.path.endswith("/hint/"):
        return HINT_SECONDS
    return LINK_SECONDS if request.META.get("QUERY_STRING") and "p" in request.GET else 0


def _refusal(request: HttpRequest, seconds: int) -> HttpResponse:
    return too_many(request, gettext("That is a lot of requests in a short time."), seconds)
