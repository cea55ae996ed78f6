"""Long jobs, done a slice at a time while their page is open. See "Slow work" in docs/architecture.md."""

import threading
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from datetime import timedelta
from time import monotonic
from typing import Any, TypeVar

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from solver.workers.pool import in_worker
from solver.workers.queue import Client, SolverBusy, current_client

Part = TypeVar("Part", bound=Hashable)
T = TypeVar("T")

_SLICE_SECONDS = 1.5
_MOST_SLICES_FROM_AN_ADDRESS = 3
_ADDRESS_LIFE = timedelta(days=1)

_lock = threading.Lock()
_under_way: dict[Client, set[Hashable]] = {}


def do_a_slice(parts: Sequence[Part], work: Callable[[Part], T], store: Callable[[T], object]) -> None:
    """Do the first few parts in the worker. Do none if it is busy, or if somebody else is at one of them."""
    client, until = current_client.get(), monotonic() + _SLICE_SECONDS
    with _lock:
        classmates = sum(other.address == client.address for other in _under_way)
        is_taken = any(theirs.intersection(parts) for theirs in _under_way.values())
        if client in _under_way or classmates >= _MOST_SLICES_FROM_AN_ADDRESS or is_taken:
            return
        _under_way[client] = set(parts)
    try:
        with suppress(SolverBusy):
            for part in parts:
                store(in_worker(work, part))
                if monotonic() > until:
                    break
    finally:
        with _lock:
            del _under_way[client]


def progress_page(
    request: HttpRequest, done: int, total: int, ready_address: str, **page: str
) -> HttpResponse:
    """Show progress and ask again with `?more`, or go on to `ready_address`. The template lists `page`."""
    is_poll = HtmxDetails(request)
    if done >= total:
        # A reload takes this page's place in the history, where a redirect would make Back a trap.
        return HttpResponseClientRefresh() if is_poll else redirect(ready_address)
    template = "long_job.html#progress" if is_poll else "long_job.html"
    return render(request, template, {"done": done, "total": total, **page})


class Expired(Exception):
    """The address is too old, or is not one that we gave."""


def seal(contents: tuple[Any, ...]) -> str:
    """A named tuple, signed for use in an address. Anybody can read it."""
    return signing.dumps(contents, salt=type(contents).__name__, compress=True)


def unseal(kind: type[T], token: str) -> T:
    try:
        return kind(*signing.loads(token, salt=kind.__name__, max_age=_ADDRESS_LIFE))
    except signing.BadSignature:
        raise Expired from None
