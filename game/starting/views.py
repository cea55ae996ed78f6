"""The ways into a game: a shelf, a shared puzzle, or one that the player entered."""

from contextlib import suppress
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from game.http import require_page
from game.models import Game, Player, StoredPuzzle, slug_for
from game.players import dates, identity, pupils
from game.starting.games import NoPuzzle, load_marks, open_game, start_game
from game.stock import inventory
from game.stock.forms import ShelfForm, usual_choice
from solver.board.model import Board
from solver.board.png import to_png
from solver.engine.puzzle import PuzzleError
from solver.engine.verdicts import Verdict
from solver.views.page import refusal, show_link, solver_address
from solver.views.request import Request
from solver.workers.jobs import analysis_of, read_source

TITLE_FONT = Path(__file__).parents[1] / "printing" / "fonts" / "mplus1-bold.ttf"
_PICTURE_SECONDS = 30 * 24 * 3600
_LONGEST_REDIRECT = 2000
"""A proxy has only a few kilobytes for a response's headers."""


@require_page
def play(request: HttpRequest) -> HttpResponse:
    player = identity.player_of(request)
    usual = usual_choice(player)
    # Play now leaves the kind to us, and so says nothing of what the player likes.
    is_choice = "usual" not in request.POST
    form = ShelfForm(
        (request.POST if is_choice else usual) if request.method == "POST" else None, initial=usual
    )

    def deal(player: Player) -> Game:
        if is_choice:
            Player.objects.filter(pk=player.pk).update(last_choice=form.cleaned_data)
        return start_game(player, inventory.take(form.shelf(), player))

    if form.is_valid():
        with suppress(NoPuzzle):
            return open_game(request, deal)
        form.add_error(None, gettext("That shelf is empty just now. Try another, or come back in a minute."))
    unfinished = pupils.games_to_list(request, player).unfinished()[:3] if player else []
    context = {"form": form, "unfinished": unfinished, "is_newcomer": not player}
    return render(request, "starting/new.html", context)


@require_page
def puzzle(request: Request, slug: str) -> HttpResponse:
    """Where a shared link or a printed code leads. It shows the puzzle, and nobody's game."""
    if not (stored := StoredPuzzle.objects.filter(slug=slug).first()):
        return _no_such_puzzle(request, slug)
    if not stored.solution:
        address = solver_address(stored.link)
        return redirect(address) if len(address) <= _LONGEST_REDIRECT else show_link(request, stored.link)

    today = dates.today_of(request)
    day = stored.dailies.filter(day__lte=today).order_by("day").values_list("day", flat=True).last()

    def own_game(player: Player | None) -> Game | None:
        if player and day == today:
            return player.games.of_day(day)
        return player.games.filter(puzzle=stored).unfinished().first() if player else None

    def own_or_new(player: Player) -> Game:
        is_daily = day and not player.games.filter(day=day).exists()
        fields = {"day": day, "started_on_the_day": day == today} if is_daily else {}
        return own_game(player) or start_game(player, stored, **fields)

    if request.method == "POST":
        return open_game(request, own_or_new)
    own = own_game(identity.player_of(request))
    context = {
        "stored": stored,
        "board": Board(stored.parsed, gettext("The puzzle, {kind}").format(kind=stored)),
        "own": own,
        "day": day,
    }
    return render(request, "starting/puzzle.html", context)


@require_safe
@cache_control(public=True, max_age=_PICTURE_SECONDS)
def picture(request: HttpRequest, slug: str) -> HttpResponse:
    """The picture for the preview of a shared link."""
    stored = get_object_or_404(StoredPuzzle, slug=slug)
    title = stored.name or gettext("Ripple Effect, {kind}").format(kind=stored)
    return HttpResponse(to_png(stored.parsed, title, TITLE_FONT), content_type="image/png")


@require_POST
def import_puzzle(request: Request) -> HttpResponse:
    """The solver's Play this."""
    try:
        reading = read_source(request.POST.get("text", ""))
    except PuzzleError as error:
        return refusal(request, str(error))
    stored = inventory.keep_private(reading.puzzle)
    if not stored.solution:
        problem = gettext("Only a puzzle with exactly one solution can be played.")
        if analysis_of(reading.puzzle).result.verdict is Verdict.TIMEOUT:
            problem = gettext(
                "Time ran out before we could tell whether this puzzle has exactly one solution."
            )
        return refusal(request, problem, reading)

    def start(player: Player) -> Game:
        game = Game.objects.create(player=player, puzzle=stored, began_filled=any(reading.entries))
        load_marks(game, reading, identity.device_digest(request))
        return game

    return open_game(request, start)


@require_POST
def share_puzzle(request: Request) -> HttpResponse:
    """The solver's Share: a short link that lasts."""
    try:
        stored = inventory.keep_private(read_source(request.POST.get("text", "")).puzzle)
    except PuzzleError as error:
        return refusal(request, str(error))
    inventory.keep_for_good(stored)
    if not request.htmx:
        return redirect(stored)
    address = request.build_absolute_uri(stored.get_absolute_url())
    return render(request, "starting/share_link.html", {"address": address})


def _no_such_puzzle(request: Request, slug: str) -> HttpResponse:
    message = (
        gettext("This link to a puzzle is cut off. Copy the whole of it, and try again.")
        if len(slug) < len(slug_for(""))
        else gettext(
            "We have no puzzle at this link. It may be mistyped, or its puzzle may have been deleted."
        )
    )
    problem = {"status": 404, "title": gettext("No such puzzle"), "message": message}
    return render(request, "problem.html", problem, status=404)
