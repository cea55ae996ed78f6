"""The one place that admits or refuses a request, by the limits that its route declares."""

import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from time import thread_time
from typing import Any

from cachetools import LRUCache, cached
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.utils.translation import gettext, gettext_lazy

from ripple_site.errors import problem, too_many, try_again
from ripple_site.limits import quotas, uploads
from ripple_site.limits.accounts import STORAGE, Account
from ripple_site.limits.clients import client_of
from ripple_site.limits.storage import Scales, StorageSpent
from solver.formats.pictures.kinds import too_many_bytes
from solver.views.routes import Limits, Quota, limits_of
from solver.workers.pool import waiting
from solver.workers.queue import SolverBusy, current_client

_BODY_BYTES, _PICTURE_BYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.FILE_UPLOAD_MAX_MEMORY_SIZE
_TOO_MANY = gettext_lazy("That is a lot of requests in a short time.")
_LINK_SECONDS = 0.1
"""The least that a browser is charged for an address with `?p=`."""


class Admission:
    """Last in MIDDLEWARE, so that the CSRF check reads the body between `__call__` and `process_view`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._account = cached(LRUCache(10_000), lock=threading.Lock())(Account)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        current_client.set(client := client_of(request))
        limits = limits_of(request)
        if refusal := _refusal_of_body(request, limits):
            return refusal
        if not settings.RATE_LIMITS:
            return self._respond(request)
        browser, address = self._account(client), self._account(client.address)
        if not browser.running.take(1):
            return too_many(request, _TOO_MANY, 1)
        try:
            if (wait := max(browser.wait_to_run(), 0 if limits.is_essential else address.wait_to_run())) > 0:
                return too_many(request, _TOO_MANY, wait)
            start, scales = thread_time(), Scales(browser, address)
            with connection.execute_wrapper(scales) if request.method == "POST" else nullcontext():
                response = self._respond(request)
            address.charge(seconds := thread_time() - start, scales.bytes)
            has_link = request.META.get("QUERY_STRING") and "p" in request.GET
            browser.charge(max(seconds, _LINK_SECONDS if has_link else 0, limits.least_seconds), scales.bytes)
            return response
        finally:
            browser.running.give_back(1)

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        """Count the request against its route's quota, now that it is known not to be forged."""
        if not (quota := _quota_of(request)):
            return None
        try:
            wait = quotas.spend(quota, [client := client_of(request), client.address])
        except DatabaseError:
            if quota.is_strict:
                raise
            return None  # The solver can work without a database, and the other views report it themselves.
        return too_many(request, quota.complaint, wait) if wait else None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, StorageSpent):
            return too_many(request, STORAGE.complaint, exception.seconds)
        if isinstance(exception, SolverBusy) and (quota := _quota_of(request)):
            with suppress(DatabaseError):
                quotas.refund(quota, [client := client_of(request), client.address])
        return None

    def _respond(self, request: HttpRequest) -> HttpResponse:
        """Run the view. A large picture first waits for room, in its sender's memory and not in ours."""
        if not uploads.needs_room(size := _size_of(request)):
            return self._respond_once_it_is_here(request, size)
        has_room = False
        with suppress(SolverBusy), waiting():
            has_room = uploads.room.take(size)
        if not has_room:
            return try_again(request, gettext("We are busy with other people’s pictures. Try again soon."))
        try:
            return self._respond_once_it_is_here(request, size)
        finally:
            uploads.room.give_back(size)

    def _respond_once_it_is_here(self, request: HttpRequest, size: int) -> HttpResponse:
        try:
            if size > uploads.WATCHED_BYTES:
                _ = request.POST
        except UnreadablePostError:
            message = gettext("That stopped arriving part of the way through. Check your connection.")
            return problem(request, 408, gettext("That didn’t arrive"), message)
        return self.get_response(request)


def _refusal_of_body(request: HttpRequest, limits: Limits) -> HttpResponse | None:
    """Refuse a body that is too big, or may be. Django's own limit leaves out uploaded files."""
    meta = request.META
    if request.method == "POST" and not meta.get("CONTENT_LENGTH") and "HTTP_TRANSFER_ENCODING" in meta:
        message = gettext("That request came without its length, so we couldn’t read it.")
        return problem(request, 411, gettext("That didn’t make sense"), message)
    if _size_of(request) <= (_PICTURE_BYTES if limits.takes_pictures else _BODY_BYTES):
        return None
    message = too_many_bytes() if limits.takes_pictures else gettext("That is too big: the limit is 1 MB.")
    return problem(request, 413, gettext("That is too big"), message)


def _size_of(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH", "")
    return int(length) if length.isdecimal() else 0


def _quota_of(request: HttpRequest) -> Quota | None:
    limits = limits_of(request)
    return limits.quota if settings.RATE_LIMITS and (request.method == "POST" or limits.counts_gets) else None
