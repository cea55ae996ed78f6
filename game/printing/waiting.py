"""The pages between asking for a booklet that the shelves are short of, and having it.

All are plain GETs, so that a page without JavaScript can go through them by refreshing itself.
"""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRefresh

from game.models import StoredPuzzle
from game.printing.downloads import download
from game.printing.orders import Booklet, Expired, Order, gather, seal, unseal
from game.stock.rush import stock_some
from solver.views.request import Request

_FETCHED_COOKIE = "ripple_booklet"
"""Names the last booklet fetched, so that Back or a reload doesn't fetch it again."""

_View = Callable[[Request, str], HttpResponse]


def _at_a_sealed_address(view: _View) -> _View:
    @wraps(view)
    def guarded(request: Request, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except Expired:
            if request.htmx:
                return HttpResponseClientRefresh()
            messages.warning(
                request, gettext("That booklet’s address no longer works. Please make it again.")
            )
            return redirect("print")

    return never_cache(require_GET(guarded))


@_at_a_sealed_address
def progress(request: Request, token: str) -> HttpResponse:
    order = unseal(Order, token)
    puzzles, missing = gather(order)
    if not missing:
        booklet = Booklet(order.name, order.options, [stored.pk for stored in puzzles], order.form_query)
        return redirect("print_ready", seal(booklet))
    return render(request, "printing/making.html", {"token": token, "order": order, "have": len(puzzles)})


@_at_a_sealed_address
def make_more(request: Request, token: str) -> HttpResponse:
    order = unseal(Order, token)
    if missing := gather(order).missing:
        stock_some(missing)
    if not request.htmx:
        return redirect("print_progress", token)
    puzzles, missing = gather(order)
    if not missing:
        # A reload takes this page's place in the history, where a redirect would make Back a trap.
        return HttpResponseClientRefresh()
    return render(request, "printing/making.html#progress", {"order": order, "have": len(puzzles)})


@_at_a_sealed_address
def ready(request: Request, token: str) -> HttpResponse:
    booklet = unseal(Booklet, token)
    context = {
        "file": reverse("print_file", args=[token]),
        "title": booklet.options["title"],
        "form_query": booklet.form_query,
        "count": len(booklet.puzzle_ids),
        "is_fetched": request.COOKIES.get(_FETCHED_COOKIE) == booklet.name,
    }
    return render(request, "printing/ready.html", context)


@_at_a_sealed_address
def file(request: Request, token: str) -> HttpResponse:
    booklet = unseal(Booklet, token)
    found = StoredPuzzle.objects.in_bulk(booklet.puzzle_ids)
    if len(found) < len(booklet.puzzle_ids):
        raise Expired
    response = download(request, [found[key] for key in booklet.puzzle_ids], booklet.options)
    response.set_cookie(_FETCHED_COOKIE, booklet.name, path=reverse("print"), httponly=True, samesite="Lax")
    return response
