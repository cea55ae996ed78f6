import random
from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext

from game import presses
from game.http import require_page
from game.models import StoredPuzzle
from game.players import identity
from game.printing.forms import BookletForm, PaperForm
from game.printing.pdf import Item, make_pdf
from game.stock import inventory
from game.stock.forms import usual_choice
from game.transactions import in_turn
from solver.board.model import Board
from solver.engine.puzzle import PuzzleError
from solver.views.page import refusal
from solver.views.request import Request
from solver.workers.jobs import read_in_turn
from solver.workers.pool import in_worker

_DOWNLOADED_COOKIE = "ripple_downloaded"
"""Tells static/js/site/presses.js that the wait is over."""


@require_page
def print_page(request: Request) -> HttpResponse:
    """A booklet from a shelf, or with `?p=`, that one puzzle."""
    return _one_puzzle(request) if "p" in request.GET else _booklet(request)


def _booklet(request: Request) -> HttpResponse:
    player = identity.player_of(request)
    initial = usual_choice(player) | {"per_page": 4}
    form = BookletForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        chosen = inventory.pick(form.shelf(), form.cleaned_data["count"], random.Random())
        with in_turn():
            inventory.hand_out(*chosen)
        if len(chosen) == form.cleaned_data["count"]:
            return _pdf(request, form, chosen)
        shortage = ngettext(
            "This shelf has only {count} puzzle just now. Ask for fewer, or try in a minute.",
            "This shelf has only {count} puzzles just now. Ask for fewer, or try in a minute.",
            len(chosen),
        )
        form.add_error("count", shortage.format(count=len(chosen)))
    return render(request, "printing/page.html", {"form": form})


def _one_puzzle(request: Request) -> HttpResponse:
    try:
        puzzle = read_in_turn(request.GET["p"]).puzzle
    except PuzzleError as error:
        return refusal(request, str(error))
    form = PaperForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _pdf(request, form, [inventory.keep_private(puzzle)])
    return render(
        request, "printing/page.html", {"form": form, "board": Board(puzzle, gettext("The puzzle to print"))}
    )


def _pdf(request: Request, form: PaperForm, puzzles: Sequence[StoredPuzzle]) -> HttpResponse:
    inventory.keep_for_good(*puzzles)
    items = [
        Item(stored.parsed, stored.answer, str(stored), request.build_absolute_uri(stored.get_absolute_url()))
        for stored in puzzles
    ]
    data = form.cleaned_data
    response = HttpResponse(
        in_worker(make_pdf, items, data["paper"], data["per_page"], answers=data["answers"]),
        content_type="application/pdf",
        headers={"Content-Disposition": 'attachment; filename="ripple-puzzles.pdf"'},
    )
    if (token := request.POST.get(presses.FIELD, "")[:32]).isalnum() and token.isascii():
        response.set_cookie(_DOWNLOADED_COOKIE, token, max_age=60, samesite="Lax")
    return response
