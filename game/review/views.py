"""A finished game's review, and another try at one of its moments. Neither changes anything."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.guide.judging import Judgement, Tone, judge_entry
from game.guide.tasks import answer_in, task_context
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
    board = standing.board(gettext("The position"))
    context = task_context(board, _judge(standing, request.GET), request.GET) | {
        "address": request.path,
        "back": f"{reverse('review', args=[game.key])}#moment-{number}",
        "next_number": number + 1 if number < len(moments) else None,
        "warning": warning_about_notes(standing),
    }
    return render(request, "review/try.html", context | _about(game))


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


def _judge(standing: Standing, asked: QueryDict) -> Judgement | None:
    puzzle = standing.puzzle
    if "show" in asked or "nudge" in asked:
        job = judging.demonstration if "show" in asked else judging.nudge
        too_slow = gettext("We ran out of time looking for the easiest number here.")
        return in_time(puzzle, partial(job, standing)) or Judgement(Tone.NEITHER, too_slow, [])
    if "number" not in asked:
        return None
    square, number = answer_in(asked, puzzle)
    if objection := judge_entry(puzzle, standing.grid, standing.answer, square, number):
        return objection
    assert square is not None
    return in_time(puzzle, partial(judging.praise, standing, square)) or judging.agreement(standing, square)
