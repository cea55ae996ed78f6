"""A finished game's review, and another try at one of its moments. Neither changes anything."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.http import small_number
from game.models import Game
from game.play.evidence import Evidence, techniques_used
from game.play.marks import grid_of, notes_of
from game.play.record import Record, record_of
from game.players import identity
from game.review import judging
from game.review.moments import Moment, moments_of
from game.review.pace import chart_of
from game.review.patience import in_time
from game.review.replay import replay_data
from game.review.sights import Sight, Standing, sight_at
from game.review.stories import story_of, title_of, warning_about_notes
from solver.board.model import Board
from solver.engine.techniques import LADDER
from solver.language import remembering_messages
from solver.views.request import Request
from solver.workers.pool import waiting

_LONGEST_FITTED_SIDE = 12
"""A larger board pans and zooms."""


class Card(NamedTuple):
    moment: Moment
    title: str
    story: str
    board: Board
    sight: Sight | None


class Use(NamedTuple):
    technique: str
    numbers: int
    first_turn: int
    first_square: str


def of_a_finished_game(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Someone else's game is as absent as one that never was."""

    @require_safe
    @wraps(view)
    def checked(request: Request, key: str, **arguments: int) -> HttpResponse:
        games = Game.objects.select_related("puzzle")
        game = get_object_or_404(games, key=key, player__devices=identity.device_digest(request))
        if not game.finished:
            return redirect(game)
        with remembering_messages():
            return view(request, game, record_of(game), **arguments)

    return checked


@of_a_finished_game
def review(request: Request, game: Game, record: Record) -> HttpResponse:
    puzzle, moments = record.puzzle, moments_of(record)
    with waiting():
        cards = [_card(Standing.at(record, moment)) for moment in moments]
        evidence = in_time(puzzle, partial(techniques_used, record))
    chart = chart_of(record, moments)
    context = {
        "record": record,
        "board": Board(puzzle, gettext("The replay"), grid_of(puzzle, record.start), notes_of(record.start)),
        "chart": chart,
        "replay": replay_data(record, by_time=chart is not None),
        "cards": cards,
        "undated_hints": record.undated_hints.total(),
        "uses": None if evidence is None else _uses(record, evidence),
    }
    return render(request, "review/page.html", context | _about(game))


@of_a_finished_game
def try_again(request: Request, game: Game, record: Record, number: int) -> HttpResponse:
    """The address holds all of the state."""
    moments = moments_of(record)
    if not 1 <= number <= len(moments):
        raise Http404
    standing = Standing.at(record, moments[number - 1])
    reply = _reply(request, standing)
    scene = "" if not reply else reply.frames[0].scene if reply.frames else reply.scene
    context = {
        "number": number,
        "next_number": number + 1 if number < len(moments) else None,
        "board": standing.board(gettext("The position"), scene, "position"),
        "warning": warning_about_notes(standing),
        "numbers": range(1, record.puzzle.biggest_room + 1),
        "reply": reply,
    }
    return render(request, "review/try.html" + ("#attempt" if request.htmx else ""), context | _about(game))


def _about(game: Game) -> dict[str, Any]:
    return {"game": game, "is_large": max(game.puzzle.width, game.puzzle.height) > _LONGEST_FITTED_SIDE}


def _card(standing: Standing) -> Card:
    sight = in_time(standing.puzzle, partial(sight_at, standing))
    board = standing.board(gettext("The board as it stood"), sight.frames[0].scene if sight else "")
    return Card(standing.moment, title_of(standing.moment), story_of(standing), board, sight)


def _uses(record: Record, evidence: list[Evidence]) -> list[Use]:
    """Hardest first."""
    uses = []
    for technique in reversed(LADDER):
        if found := [each for each in evidence if each.technique == technique.key]:
            first = found[0]
            uses.append(Use(technique.key, len(found), first.turn + 1, record.puzzle.name(first.square or 0)))
    return uses


def _reply(request: Request, standing: Standing) -> judging.Reply | None:
    puzzle, asked = standing.puzzle, request.GET
    if "help" in asked:
        job = judging.nudge if asked["help"] == "nudge" else judging.demonstration
        too_slow = judging.Reply(gettext("We ran out of time looking for the easiest number here."))
        return in_time(puzzle, partial(job, standing)) or too_slow
    if "number" not in asked:
        return None
    name = asked.get("square", "").strip().upper()
    square = next((square for square in puzzle.squares if puzzle.name(square) == name), None)
    if objection := judging.objection_to(standing, square, small_number(asked["number"]) or 0):
        return objection
    assert square is not None
    return in_time(puzzle, partial(judging.praise, standing, square)) or judging.agreement(standing, square)
