"""The pages between asking for a booklet that the shelves are short of, and having it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRefresh

from game.models import StoredPuzzle
from game.printing.downloads import Printed, download
from game.printing.history import printed_by, remember
from game.printing.orders import Booklet, Order, gather, make_more
from solver.views.request import Request
from solver.workers.long_jobs import Expired, progress_page, seal, unseal


def _at_a_sealed_address(view: Callable[[Request, str], HttpResponse]) -> Callable[..., HttpResponse]:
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
    if "more" in request.GET:
        make_more(order)
    chosen = [stored.pk for stored in gather(order)[0]]
    have, total = len(chosen), order.length
    words = ngettext("{have} of {total} puzzle ready", "{have} of {total} puzzles ready", total)
    return progress_page(
        request,
        have,
        total,
        reverse("print_ready", args=[seal(Booklet(order.name, order.options, chosen, order.form_query))]),
        progress_in_words=words.format(have=have, total=total),
        heading=gettext("Making your booklet"),
        lead=gettext("It needs some new puzzles. Keep this page open, and it will download by itself."),
        title=order.options["title"],
        cancel_address=f"{reverse('print')}?{order.form_query}",
    )


@_at_a_sealed_address
def ready(request: Request, token: str) -> HttpResponse:
    booklet = unseal(Booklet, token)
    context = {
        "file": reverse("print_file", args=[token]),
        "title": booklet.options["title"],
        "form_query": booklet.form_query,
        "count": len(booklet.puzzle_ids),
        "is_fetched": printed_by(request).name == booklet.name,  # Or Back would fetch it again.
        "token": token,
        "is_zip": booklet.options.get("as_pictures"),
    }
    return render(request, "printing/ready.html", context)


@_at_a_sealed_address
def file(request: Request, token: str) -> HttpResponse:
    booklet = unseal(Booklet, token)
    found = StoredPuzzle.objects.in_bulk(booklet.puzzle_ids)
    if len(found) < len(booklet.puzzle_ids):
        raise Expired
    response = download(request, [Printed(found[key]) for key in booklet.puzzle_ids], booklet.options)
    return remember(request, response, booklet)
