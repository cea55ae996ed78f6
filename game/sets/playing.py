"""The list of sets, a set's page, and the ways from it into a game or on to paper."""

from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from game.http import require_page, row_number
from game.models import Game, Player, PuzzleSet
from game.players import identity
from game.printing.downloads import Printed
from game.printing.views import print_chosen
from game.sets import entries
from game.sets.forms import SharingForm, TitleForm
from game.sets.joining import join_page
from game.sets.visits import OFFLINE_COOKIE, Visit, for_visitors, kept_offline, set_cookie
from game.starting.games import open_game, start_game
from game.transactions import write_transaction
from solver.views.request import Request


@require_page
def my_sets(request: Request) -> HttpResponse:
    form = TitleForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        made = entries.new_set(request, form.cleaned_data["title"])
        return identity.remember(request, redirect("edit_set", made.key))
    sets, own, others = PuzzleSet.objects.annotate(size=Count("entries")).order_by("-made"), None, None
    if player := identity.player_of(request):
        known = Q(pk__in=player.games.values("entry__puzzle_set")) | Q(
            pk__in=player.memberships.values("puzzle_set")
        )
        own = sets.filter(player=player)
        others = sets.filter(known).exclude(player=player).exclude(sharing=PuzzleSet.Sharing.PRIVATE)
    return render(request, "sets/my_sets.html", {"form": form, "own": own, "others": others})


@require_safe
@for_visitors
def page(request: Request, visit: Visit) -> HttpResponse:
    if visit.must_join:
        return join_page(request, visit)
    kept = visit.player and kept_offline(request, visit.player)
    context = {"visit": visit, "is_kept": kept == visit, "sharing_form": SharingForm(vars(visit.puzzle_set))}
    return visit.remembered(render(request, "sets/page.html", context))


@require_POST
@for_visitors
def play(request: Request, visit: Visit) -> HttpResponse:
    """The `entry` that is named, or else the next that is left `after` a number."""
    named = (entry for entry in visit.entries if entry.pk == row_number(request.POST.get("entry")))
    entry = (
        visit.next_after(row_number(request.POST["after"])) if "after" in request.POST else next(named, None)
    )
    if visit.must_join or not (entry and entry.puzzle.solution):
        return redirect(visit.puzzle_set)

    def own_or_new(player: Player) -> Game:
        own = dict(Visit(visit.puzzle_set, player, visit.member).progress).get(entry)
        return own or start_game(
            player, entry.puzzle, entry=entry, member=visit.member, publication=entry.publication
        )

    return visit.remembered(open_game(request, own_or_new))


@require_POST
@for_visitors
def keep_offline(request: Request, visit: Visit) -> HttpResponse:
    """A device keeps one set. With `stop`, none."""
    response = redirect(visit.puzzle_set)
    if "stop" in request.POST:
        response.delete_cookie(OFFLINE_COOKIE)
        return response
    with write_transaction():
        identity.enrol(request)
    set_cookie(
        response,
        OFFLINE_COOKIE,
        f"{visit.puzzle_set.key}:{visit.member.pk if visit.member else 0}",
        identity.COOKIE_LIFE,
    )
    return identity.remember(request, response)


@require_page
@for_visitors
def print_page(request: Request, visit: Visit) -> HttpResponse:
    """A class's codes lead to its own page, so that what a pupil plays from paper counts."""
    puzzle_set, address = visit.puzzle_set, visit.puzzle_set.get_absolute_url()
    if visit.must_join or not visit.entries:
        return redirect(puzzle_set)
    puzzles = [
        Printed(each.puzzle, each.published, each.title, f"{address}#n{each.number}" * puzzle_set.is_a_class)
        for each in visit.entries
    ]
    return print_chosen(request, puzzle_set.title, puzzles, address, has_answers=not visit.member)
