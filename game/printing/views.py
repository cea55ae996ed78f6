"""The form for printing."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game import presses
from game.http import require_page
from game.models import StoredPuzzle
from game.players import identity
from game.printing.downloads import Printed, download
from game.printing.forms import BookletForm, FitForm, PaperForm
from game.printing.history import printed_by, remember
from game.printing.orders import Booklet, gather
from game.printing.titles import printable
from game.printing.words import describe_fit, why_no_answer
from game.stock import inventory
from game.stock.forms import usual_choice
from solver.board.model import Board
from solver.engine.puzzle import PuzzleError
from solver.views.page import refusal, solver_address
from solver.views.request import Request
from solver.workers.jobs import read_source
from solver.workers.long_jobs import seal

_DOWNLOADED_COOKIE = "ripple_downloaded"
"""Tells static/js/site/presses.js that the wait is over."""


@require_page
def print_page(request: Request) -> HttpResponse:
    """A booklet from the shelves, or with `?p=`, that one puzzle."""
    return _one_puzzle(request) if "p" in request.GET else _booklet(request)


@require_safe
def fit(request: Request) -> HttpResponse:
    """A sentence for the form, on how its present choices would print."""
    form = FitForm(request.GET)
    return HttpResponse(escape(describe_fit(**form.cleaned_data)) if form.is_valid() else "")


def _booklet(request: Request) -> HttpResponse:
    initial = usual_choice(identity.player_of(request)) | {"per_page": 4}
    if (earlier := BookletForm(request.GET)).is_valid():
        initial = earlier.cleaned_data
    form = BookletForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return render(request, "printing/page.html", {"form": form})
    name = presses.name_of(request)
    order = form.order(name, form.options(), printed_by(request).apart_from(name))
    puzzles, missing = gather(order)
    return redirect("print_progress", seal(order)) if missing else _deliver(request, form, puzzles)


def _one_puzzle(request: Request) -> HttpResponse:
    try:
        puzzle = read_source(request.GET["p"]).puzzle
    except PuzzleError as error:
        return refusal(request, str(error))
    form = PaperForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _deliver(request, form, [inventory.keep_private(puzzle)])
    context = {
        "form": form,
        "board": Board(puzzle, gettext("The puzzle to print")),
        "size": f"{puzzle.width}x{puzzle.height}",
        "no_answer": why_no_answer(puzzle),
        "solver_address": solver_address(request.GET["p"]),
    }
    return render(request, "printing/page.html", context)


def print_chosen(
    request: Request, title: str, puzzles: Sequence[Printed], address: str, *, has_answers: bool = True
) -> HttpResponse:
    """Puzzles that have a page of their own, at `address`."""
    initial = {"title": printable(title), "per_page": 4 if len(puzzles) > 1 else 1}
    form = PaperForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        return _heard(
            request, download(request, puzzles, form.options() | ({} if has_answers else {"answers": False}))
        )
    words = [title, *(each.title for each in puzzles)]
    words += [text for each in puzzles if (made := each.publication) for text in (made.author, made.line)]
    largest = max((each.stored.parsed for each in puzzles), key=lambda puzzle: len(puzzle.givens))
    context = {
        "form": form,
        "chosen": title,
        "board": Board(largest, gettext("The puzzle to print")) if len(puzzles) == 1 else None,
        "size": f"{largest.width}x{largest.height}",
        "unprintable": next((text for text in words if text and not printable(text)), ""),
        "address": address,
        "withholds_answers": not has_answers,
    }
    return render(request, "printing/page.html", context)


def _deliver(request: Request, form: PaperForm, puzzles: Sequence[StoredPuzzle]) -> HttpResponse:
    booklet = Booklet(presses.name_of(request), form.options(), [stored.pk for stored in puzzles])
    if "leave_page" in request.POST:
        return redirect("print_ready", seal(booklet))
    return remember(
        request, _heard(request, download(request, list(map(Printed, puzzles)), booklet.options)), booklet
    )


def _heard(request: Request, response: HttpResponse) -> HttpResponse:
    if (token := request.POST.get(presses.FIELD, "")[:32]).isalnum() and token.isascii():
        response.set_cookie(_DOWNLOADED_COOKIE, token, max_age=60, samesite="Lax")
    return response
