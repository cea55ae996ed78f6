"""The solver page. With htmx each view sends the parts that change, and without it the whole page."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from solver.board.model import Board
from solver.board.svg import to_svg
from solver.engine.oddities import is_sound_with
from solver.engine.puzzle import Puzzle, PuzzleError
from solver.engine.verdicts import Verdict
from solver.formats import MAX_INPUT_BYTES, MAX_PICTURE_BYTES, Reading, to_link, to_pzprv3, to_text
from solver.views import host
from solver.views.forms import BLANK_SIDE, PuzzleForm, SizeForm
from solver.views.next_step import next_step
from solver.views.outcome import draw_outcome
from solver.views.request import Request
from solver.views.suspects import questions
from solver.words.oddities import describe_swap
from solver.workers.jobs import analysed, read_source

_BLANK = Puzzle(BLANK_SIDE, BLANK_SIDE, (0,) * BLANK_SIDE**2, (0,) * BLANK_SIDE**2)


def solver_address(link: str) -> str:
    return f"{reverse('solver:page')}?{urlencode({'p': link})}"


def show_link(request: Request, link: str) -> HttpResponse:
    """The editor, holding the puzzle of this link."""
    form = PuzzleForm({"text": link})
    return _respond(request, reading=form.reading) if form.is_valid() else _respond(request, form)


@require_safe
def page(request: Request) -> HttpResponse:
    return show_link(request, request.GET["p"]) if "p" in request.GET else _respond(request)


@require_POST
def read_puzzle(request: Request) -> HttpResponse:
    """Load a paste or a file into the editor."""
    form = PuzzleForm(request.POST, request.FILES)
    if not (request.FILES or request.POST.get("text", "").strip()):
        return refusal(request, gettext("Paste a puzzle or choose a file first."))
    if not form.is_valid():
        return _respond(request, form)
    puzzle = form.reading.puzzle
    news = gettext("Loaded your {width}×{height} puzzle.").format(width=puzzle.width, height=puzzle.height)
    return _respond(request, reading=form.reading, news=news, source=form.source)


@require_safe
def sample(request: Request) -> HttpResponse:
    """Load another sample into the editor. `last` is the link of the one before."""
    for puzzle, description in host.samples():
        if to_link(puzzle) != request.GET.get("last"):
            news = gettext("Here is a sample: {kind}.").format(kind=description)
            return _respond(request, reading=Reading(puzzle, "sample"), news=news)
    return refusal(request, gettext("We have no sample just now. Try again in a minute."))


@require_POST
def solve(request: Request) -> HttpResponse:
    form = PuzzleForm(request.POST, request.FILES)
    if not form.is_valid():
        return _respond(request, form)
    reading = form.reading
    drawn = analysed(reading.puzzle, draw_outcome, with_steps=True)
    analysis = drawn.outcome.analysis
    context: dict[str, Any] = {"drawn": drawn, "outcome": drawn.outcome, "source": form.source}
    context |= {"questions": questions(reading, analysis.suspects), "ours": form.our_givens}
    if analysis.result.is_broken and is_sound_with(reading.puzzle, reading.entries):
        context["swap"] = describe_swap(has_entries=any(reading.entries))
    if "next_step" in request.POST and analysis.result.verdict is Verdict.UNIQUE:
        context["next_step"] = next_step(reading, analysis)
    return _respond(request, reading=reading, **context)


@require_http_methods(["GET", "HEAD", "POST"])
def export(request: Request, kind: str) -> HttpResponse:
    """A puzzle as a file.

    `p` is the puzzle in any format. A drawing is posted, since it can be too long for an address.
    """
    if kind not in _EXPORTS:
        raise Http404
    write, name, content_type = _EXPORTS[kind]
    try:
        text = write(read_source((request.POST or request.GET).get("p", "")))
    except PuzzleError as error:
        return refusal(request, str(error))
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, content_type=f"{content_type}; charset=utf-8", headers=headers)


def refusal(request: Request, problem: str, reading: Reading | None = None) -> HttpResponse:
    """The editor, saying why a puzzle can't be used."""
    response = _respond(request, reading=reading, problem=problem)
    response.status_code = 200 if request.htmx else 400
    return response


def _respond(
    request: Request, form: PuzzleForm | None = None, reading: Reading | None = None, **context: Any
) -> HttpResponse:
    puzzle = reading.puzzle if reading else _BLANK
    context |= {"form": form or PuzzleForm(), "reading": reading, "host": host.addresses()}
    context |= {"most_bytes": MAX_INPUT_BYTES, "most_picture_bytes": MAX_PICTURE_BYTES}
    if reading:
        entries = sum(map(bool, reading.entries))
        context |= {"link": to_link(puzzle), "drawing": _as_drawn(reading), "entries": entries}
    if request.htmx:
        return render(request, "solver/reply.html", context)
    context |= {
        "board": Board(puzzle, gettext("The puzzle being drawn"), id="editor-board"),
        "size_form": SizeForm(initial={"width": puzzle.width, "height": puzzle.height}),
        "drawing": context.get("drawing") or request.POST.get("drawing", ""),
    }
    return render(request, "solver/page.html", context)


def _as_drawn(reading: Reading) -> str:
    """pzprv3, with the player's numbers and notes, and any walls that lead nowhere."""
    return to_pzprv3(reading.puzzle, reading.entries, reading.notes, stray_walls=reading.stray_walls)


_EXPORTS: dict[str, tuple[Callable[[Reading], str], str, str]] = {
    "pzprv3": (_as_drawn, "ripple.pzprv3.txt", "text/plain"),
    "text": (lambda reading: to_text(reading.puzzle), "ripple.txt", "text/plain"),
    "svg": (lambda reading: to_svg(reading.puzzle), "ripple.svg", "image/svg+xml"),
}
