"""Adding puzzles to a set: from the stock, a booklet, the player's own, links, or the solver."""

from collections.abc import Iterable
from time import monotonic

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from game import presses
from game.http import row_number
from game.models import Entry, PuzzleSet, StoredPuzzle
from game.players import identity
from game.printing.forms import ChoiceForm
from game.printing.history import printed_by
from game.printing.orders import Booklet, Order, gather, make_more
from game.sets import entries
from game.sets.editing import edit_page
from game.sets.forms import LinksForm, TitleForm
from game.sets.sources import entry_at, own_puzzles
from game.sets.visits import Visit, for_its_owner
from solver.engine.puzzle import Puzzle, PuzzleError, neighbours
from solver.views.page import refusal
from solver.views.request import Request
from solver.workers.long_jobs import Expired, progress_page, seal, unseal

_SECONDS_FOR_LINKS = 10
_PROBLEMS_SHOWN = 20


def _added(
    request: Request, puzzle_set: PuzzleSet, found: Iterable[Entry], page: str = "edit_set"
) -> HttpResponse:
    added = entries.add(puzzle_set, found)
    (messages.warning if added.left_out else messages.success)(request, str(added))
    return redirect(page, puzzle_set.key)


@require_POST
@for_its_owner
def from_stock(request: Request, visit: Visit) -> HttpResponse:
    if not (form := ChoiceForm(request.POST)).is_valid():
        return edit_page(request, visit, choice_form=form)
    order = form.order(
        presses.name_of(request), {"set": visit.puzzle_set.key}, [entry.puzzle_id for entry in visit.entries]
    )
    return redirect("set_progress", visit.puzzle_set.key, seal(order))


@never_cache
@require_GET
@for_its_owner
def progress(request: Request, visit: Visit, token: str) -> HttpResponse:
    """A long job, as for a booklet. Once the order is in the set, its address adds nothing more."""
    edit_address = reverse("edit_set", args=[visit.puzzle_set.key])
    try:
        order = unseal(Order, token)
    except Expired:
        return HttpResponseClientRefresh() if request.htmx else redirect(edit_address)
    if order.options != {"set": visit.puzzle_set.key}:
        return redirect(edit_address)
    if "more" in request.GET:
        make_more(order)
    puzzles, missing = gather(order)
    if not (missing or request.htmx):
        is_done = len(visit.entries) >= len(order.had) + order.length
        return (
            redirect(edit_address)
            if is_done
            else _added(request, visit.puzzle_set, (Entry(puzzle=each) for each in puzzles))
        )
    words = ngettext("{have} of {total} puzzle ready", "{have} of {total} puzzles ready", order.length)
    return progress_page(
        request,
        len(puzzles),
        order.length,
        edit_address,
        progress_in_words=words.format(have=len(puzzles), total=order.length),
        heading=gettext("Making new puzzles"),
        lead=gettext("Keep this page open, and they will be added by themselves."),
        title=visit.puzzle_set.title,
        cancel_address=edit_address,
    )


@require_POST
def from_booklet(request: Request) -> HttpResponse:
    """The `booklet` that is named, or else the one that this browser downloaded last."""
    _, title, ids, _ = printed_by(request)
    if token := request.POST.get("booklet"):
        try:
            _, options, ids, _ = unseal(Booklet, token)
            title = options["title"]
        except Expired:
            ids = []
    found = StoredPuzzle.objects.exclude(solution="").in_bulk(ids)
    if not found:
        messages.warning(request, gettext("That booklet’s address no longer works. Please make it again."))
        return redirect("print")
    made = entries.new_set(request, title[: PuzzleSet.LONGEST_TITLE] or gettext("Ripple Effect"))
    entries.add(made, (Entry(puzzle=found[key]) for key in ids if key in found))
    return identity.remember(request, redirect(made))


@require_POST
@for_its_owner
def from_own(request: Request, visit: Visit) -> HttpResponse:
    chosen = request.POST.getlist("puzzle")
    return _added(
        request, visit.puzzle_set, (each for each in own_puzzles(visit) if each.puzzle.slug in chosen)
    )


@require_POST
@for_its_owner
def from_links(request: Request, visit: Visit) -> HttpResponse:
    """Lines that could not be added stay in the box."""
    if not (form := LinksForm(request.POST)).is_valid():
        return edit_page(request, visit, links_form=form)
    found, left, problems, until = list[Entry](), list[str](), list[str](), monotonic() + _SECONDS_FOR_LINKS
    for link in filter(None, map(str.strip, form.cleaned_data["links"].splitlines())):
        try:
            if len(visit.entries) + len(found) >= PuzzleSet.MOST_ENTRIES:
                raise PuzzleError(entries.too_many())
            if monotonic() > until:
                raise PuzzleError(gettext("There was no time for these. Press the button again."))
            found.append(entry_at(link, visit.player))
        except PuzzleError as error:
            left.append(link)
            problems.append(gettext("Line {number}: {problem}").format(number=len(left), problem=error))
    if not left:
        return _added(request, visit.puzzle_set, found)
    messages.warning(request, str(entries.add(visit.puzzle_set, found)))
    form = LinksForm({"links": "\n".join(left)})
    for problem in problems[:_PROBLEMS_SHOWN]:
        form.add_error("links", problem)
    return edit_page(request, Visit(visit.puzzle_set, visit.player), links_form=form)


@require_POST
def from_solver(request: Request) -> HttpResponse:
    """Asks where it goes: in a `set`, in place of a misread `entry`, or in a new set with a `title`."""
    try:
        new = entry_at(request.POST.get("text", ""))
    except PuzzleError as error:
        return refusal(request, str(error))
    sets = PuzzleSet.objects.filter(player__devices=identity.device_digest(request)).order_by("-made")
    own = Entry.objects.filter(puzzle_set__in=sets).select_related("puzzle", "puzzle_set", "publication")
    form = TitleForm(request.POST if "title" in request.POST else None)
    if misread := own.filter(pk=row_number(request.POST.get("entry"))).first():
        entries.mend(misread, new.puzzle)
        messages.success(request, gettext("No. {number} is mended.").format(number=misread.number))
        return redirect("edit_set", misread.puzzle_set.key)
    if chosen := sets.filter(pk=row_number(request.POST.get("set"))).first():
        return _added(request, chosen, [new])
    if form.is_valid():
        return identity.remember(
            request, _added(request, entries.new_set(request, form.cleaned_data["title"]), [new])
        )
    doubted = own.filter(Q(puzzle__solution="") | ~Q(doubts=[]))[: PuzzleSet.MOST_ENTRIES]
    alike = sorted(doubted, key=lambda entry: -_likeness(entry.puzzle.parsed, new.puzzle.parsed))
    return render(request, "sets/add.html", {"new": new, "sets": sets, "misread": alike[:3], "form": form})


def _likeness(one: Puzzle, other: Puzzle) -> float:
    """The share of their walls and givens that both have."""

    def features(puzzle: Puzzle) -> set[tuple[int, ...]]:
        pairs = ((a, b) for a in puzzle.squares for b in neighbours(a, puzzle.width, puzzle.height))
        walls = {
            (*divmod(a, puzzle.width), *divmod(b, puzzle.width))
            for a, b in pairs
            if puzzle.room_of[a] != puzzle.room_of[b]
        }
        return walls | {(*divmod(s, puzzle.width), given) for s, given in enumerate(puzzle.givens) if given}

    ours, theirs = features(one), features(other)
    return len(ours & theirs) / max(1, len(ours | theirs))
