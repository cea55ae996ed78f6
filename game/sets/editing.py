"""The owner's page for changing a set."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from game.http import require_page, row_number
from game.models import Entry, PuzzleSet
from game.printing.forms import ChoiceForm
from game.sets import entries
from game.sets.forms import EntryForm, LinksForm, SharingForm, TitleForm
from game.sets.sources import own_puzzles
from game.sets.visits import Visit, for_its_owner
from game.stock.forms import usual_choice
from game.transactions import write_transaction
from solver.formats import MAX_PICTURE_BYTES
from solver.views.request import Request


def edit_page(request: Request, visit: Visit, **forms: Any) -> HttpResponse:
    """`forms` are those to show with their errors."""
    context = {
        "visit": visit,
        "title_form": TitleForm(initial={"title": visit.puzzle_set.title}),
        "choice_form": ChoiceForm(initial=usual_choice(visit.player)),
        "links_form": LinksForm(),
        "own_puzzles": own_puzzles(visit),
        "most_bytes": MAX_PICTURE_BYTES,
    }
    return render(request, "sets/edit.html", context | forms)


@require_page
@for_its_owner
def edit(request: Request, visit: Visit) -> HttpResponse:
    if request.htmx:
        return render(request, "sets/edit.html#entries", {"visit": visit})
    if request.method != "POST":
        return edit_page(request, visit)
    if not (form := TitleForm(request.POST)).is_valid():
        return edit_page(request, visit, title_form=form)
    _update(visit, **form.cleaned_data)
    return redirect("edit_set", visit.puzzle_set.key)


@require_POST
@for_its_owner
def share(request: Request, visit: Visit) -> HttpResponse:
    if "is_closed" in request.POST:
        _update(visit, is_closed=request.POST["is_closed"] == "yes")
    elif (form := SharingForm(request.POST)).is_valid():
        _update(visit, **form.cleaned_data)
    return redirect("class" if visit.puzzle_set.is_a_class else "set", visit.puzzle_set.key)


@require_POST
@for_its_owner
def change_entry(request: Request, visit: Visit, number: int) -> HttpResponse:
    """Any of `own_title`, `move_to`, `is_right` and `remove`. `number` is its row's in the table."""
    if entry := visit.puzzle_set.entries.filter(pk=row_number(str(number))).first():
        _change(entry, request)
    return render(request, "sets/edit.html#entries", {"visit": visit})


def _change(entry: Entry, request: Request) -> None:
    form = EntryForm(request.POST)
    fields = form.cleaned_data if "own_title" in request.POST and form.is_valid() else {}
    with write_transaction():
        Entry.objects.filter(pk=entry.pk).update(
            **fields, doubts=[] if "is_right" in request.POST else entry.doubts
        )
    if "remove" in request.POST:
        entries.remove(entry)
    elif request.POST.get("move_to"):
        entries.move(entry, row_number(request.POST["move_to"]))


@require_POST
@for_its_owner
def delete(request: Request, visit: Visit) -> HttpResponse:
    entries.delete_sets(PuzzleSet.objects.filter(pk=visit.puzzle_set.pk))
    messages.success(request, gettext("That set is deleted."))
    return redirect("sets")


def _update(visit: Visit, **fields: Any) -> None:
    vars(visit.puzzle_set).update(fields)
    with write_transaction():
        PuzzleSet.objects.filter(pk=visit.puzzle_set.pk).update(**fields)
