"""What a class's owner sees: the way in, the table, a pupil's board, and the results."""

import csv

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from game.http import qr_code, require_page, small_number
from game.models import Member
from game.moves.boards import board_with
from game.players import keys
from game.saving.transcript import marks_of
from game.sets.forms import NicknameForm
from game.sets.table import Standing, hold_up, most_hinted, pupils_of
from game.sets.visits import Visit, for_its_owner
from game.transactions import write_transaction
from solver.board.model import Board
from solver.board.scenes import Scene
from solver.views.request import Request


@never_cache
@require_safe
@for_its_owner
def table(request: Request, visit: Visit) -> HttpResponse:
    if not visit.puzzle_set.is_a_class:
        return HttpResponseClientRefresh() if request.htmx else redirect(visit.puzzle_set)
    pupils = pupils_of(visit)
    context = {
        "visit": visit,
        "pupils": pupils,
        "hold_up": hold_up(pupils),
        "most_hinted": most_hinted(pupils),
    }
    if request.htmx:
        return render(request, "sets/class.html#table", context)
    address = request.build_absolute_uri(visit.puzzle_set.get_absolute_url())
    way_in = {
        "address": address,
        "picture": qr_code(address),
        "code": keys.grouped(visit.puzzle_set.code),
        "code_address": request.get_host() + reverse("class_code").rstrip("/"),
    }
    return render(request, "sets/class.html", context | way_in)


@never_cache
@require_page
@for_its_owner
def pupil(request: Request, visit: Visit, number: int) -> HttpResponse:
    """Their board on puzzle `?n=`, or the one that they are on. A POST renames or removes them."""
    found = next((each for each in pupils_of(visit) if each.member.pk == number), None)
    if not (found and visit.puzzle_set.is_a_class):
        return HttpResponseClientRefresh() if request.htmx else redirect("class", visit.puzzle_set.key)
    form = NicknameForm(
        request.POST if request.method == "POST" else None, initial={"nickname": found.member.nickname}
    )
    if "remove" in request.POST or (
        form.is_valid() and form.is_free_among(visit.puzzle_set.members.exclude(pk=number))
    ):
        with write_transaction():
            row = Member.objects.filter(pk=number)
            if "remove" in request.POST:
                row.delete()
                messages.success(
                    request, gettext("{name} is removed, and keeps their games.").format(name=found.name)
                )
            else:
                row.update(**form.cleaned_data)
        return redirect("class", visit.puzzle_set.key)
    asked = small_number(request.GET.get("n"))
    shown = next((each for each in found.standings if each.entry.number == asked), found.current)
    context = {"visit": visit, "pupil": found, "shown": shown, "board": shown and _board(shown), "form": form}
    return render(request, "sets/pupil.html#work" if request.htmx else "sets/pupil.html", context)


def _board(standing: Standing) -> Board:
    puzzle = standing.entry.puzzle.parsed
    scene = Scene(puzzle).frame(standing.wrong, "mistake").svg()
    return board_with(puzzle, marks_of(standing.game), str(standing.entry), scene=scene)


@never_cache
@require_safe
@for_its_owner
def results(request: Request, visit: Visit) -> HttpResponse:
    """A row for each pupil and puzzle. Without the byte order mark, Excel would not read it as UTF-8."""
    name = slugify(visit.puzzle_set.title, allow_unicode=True) or "ripple"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv")}
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    columns = (
        gettext("Nickname"),
        gettext("Puzzle"),
        gettext("Title"),
        gettext("Solved"),
        gettext("Percent filled"),
    )
    writer.writerow(
        [
            *columns,
            gettext("Wrong numbers"),
            gettext("Hints used"),
            gettext("Seconds"),
            gettext("With others"),
        ]
    )
    for each in pupils_of(visit):
        begun = {standing.entry: standing for standing in each.standings}
        for entry in visit.entries:
            writer.writerow(
                [_as_text(each.name), entry.number, _as_text(entry.title), *_figures(begun.get(entry))]
            )
    return response


def _figures(standing: Standing | None) -> list[int]:
    if not standing:
        return [0] * 6
    game = standing.game
    return [
        int(bool(game.finished)),
        standing.percent,
        len(standing.wrong),
        game.hints_used,
        game.elapsed_ms // 1000,
        int(game.is_shared),
    ]


def _as_text(words: str) -> str:
    """A spreadsheet would take what begins with anything but a letter for a formula, a number or a date."""
    return words if not words or words[0].isalpha() else f"'{words}"
