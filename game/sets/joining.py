"""A pupil's way into a class, and out of it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from game.http import require_page, row_number
from game.models import Member, PuzzleSet
from game.players import identity
from game.sets.forms import CodeForm, NicknameForm
from game.sets.visits import Visit, for_visitors
from game.transactions import write_transaction
from solver.views.request import Request


@require_page
def by_code(request: Request) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    return (
        redirect(form.cleaned_data["code"])
        if form.is_valid()
        else render(request, "sets/code.html", {"form": form})
    )


def join_page(request: Request, visit: Visit, form: NicknameForm | None = None) -> HttpResponse:
    own = visit.puzzle_set.members.filter(player=visit.player).order_by("nickname")
    has_played = visit.player and visit.player.games.filter(entry__puzzle_set=visit.puzzle_set).exists()
    context = {"visit": visit, "form": form or NicknameForm(), "own": own, "is_out": has_played and not own}
    return render(request, "sets/join.html", context)


@require_page
@for_visitors
def join(request: Request, visit: Visit) -> HttpResponse:
    """As a `member` that this player is already, or by a nickname."""
    puzzle_set, form = visit.puzzle_set, NicknameForm(request.POST)
    if not puzzle_set.is_a_class:
        return redirect(puzzle_set)
    if request.method != "POST":
        return join_page(request, visit)
    if "member" in request.POST:
        return Visit.of(puzzle_set, visit.player, row_number(request.POST["member"])).remembered(
            redirect(puzzle_set)
        )
    if not (form.is_valid() and (member := _member(request, puzzle_set, form))):
        return join_page(request, visit, form)
    return identity.remember(
        request, Visit(puzzle_set, member.player, member).remembered(redirect(puzzle_set))
    )


def _member(request: Request, puzzle_set: PuzzleSet, form: NicknameForm) -> Member | None:
    nickname, members = form.cleaned_data["nickname"], puzzle_set.members
    with write_transaction():
        player = identity.enrol(request)
        if known := members.filter(player=player, nickname__iexact=nickname).first():
            return known
        if members.count() >= PuzzleSet.MOST_MEMBERS:
            problem = gettext("This class is full: it takes {most} pupils.")
            form.add_error("nickname", problem.format(most=PuzzleSet.MOST_MEMBERS))
        elif not puzzle_set.is_closed and form.is_free_among(members.all()):
            return members.create(player=player, nickname=nickname)
    return None


@require_POST
@for_visitors
def leave(request: Request, visit: Visit) -> HttpResponse:
    """The form names the member, since another pupil may have taken the device in another tab."""
    with write_transaction():
        visit.puzzle_set.members.filter(
            player=visit.player, pk=row_number(request.POST.get("member"))
        ).delete()
    messages.success(request, gettext("You have left the class. Your games are still in My games."))
    return redirect("sets")
