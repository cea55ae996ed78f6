"""A finished game's review, and another try at one of its moments. Neither changes anything."""

from collections.abc import Callable
from functools import partial, wraps
from time import thread_time
from typing import Any, NamedTuple, TypeVar

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.guide.judging import Judgement, Tone, judge_entry
from game.guide.tasks import answer_in, task_context
from game.models import Game
from game.moves.boards import board_with
from game.players import identity
from game.review import judging
from game.review.evidence import Evidence, techniques_used
from game.review.finders import who_found_what
from game.review.moments import Moment, moments_of
from game.review.pace import chart_of
from game.review.replay import replay_data
from game.review.scenarios import Scenario, Walkthrough, walkthrough_of
from game.review.stories import story_of, title_of, warning_about_notes
from game.saving.transcript import Transcript, transcript_of
from solver.board.model import Board
from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.techniques import LADDER
from solver.language import remembering_messages
from solver.views.request import Request
from solver.workers.jobs import work_out
from solver.workers.pool import waiting

T = TypeVar("T")

_SECONDS = 2
_LONGEST_FITTED_SIDE = 12
"""A larger board pans and zooms."""


class Card(NamedTuple):
    moment: Moment
    title: str
    story: str
    board: Board
    walkthrough: Walkthrough | None


class Use(NamedTuple):
    technique: str
    numbers: int
    first_move: int
    first_square: str


def of_a_finished_game(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view its player's finished game. Someone else's is as absent as one that never was."""

    @require_safe
    @wraps(view)
    def checked(request: Request, key: str, **arguments: int) -> HttpResponse:
        games = Game.objects.select_related("puzzle")
        game = get_object_or_404(games, key=key, player__devices=identity.device_digest(request))
        if not game.finished:
            return redirect(game)
        with remembering_messages():
            return view(request, game, transcript_of(game), **arguments)

    return checked


@of_a_finished_game
def review(request: Request, game: Game, transcript: Transcript) -> HttpResponse:
    moments = _moments(game, transcript)
    chart = chart_of(transcript, moments)
    context = {
        "transcript": transcript,
        "board": board_with(transcript.puzzle, transcript.start, gettext("The replay")),
        "chart": chart,
        "replay": replay_data(transcript, by_time=chart is not None),
    }
    context |= who_found_what(game, transcript) if game.is_shared else _lessons(transcript, moments)
    return render(request, "review/page.html", context | _about(game))


@of_a_finished_game
def try_again(request: Request, game: Game, transcript: Transcript, number: int) -> HttpResponse:
    """Another try at a moment. The address holds all of the state."""
    moments = _moments(game, transcript)
    if not 1 <= number <= len(moments):
        raise Http404
    scenario = Scenario.at(transcript, moments[number - 1])
    board = scenario.board(gettext("The position"))
    context = task_context(board, _judge(scenario, request.GET), request.GET) | {
        "address": request.path,
        "back": f"{reverse('review', args=[game.key])}#moment-{number}",
        "next_number": number + 1 if number < len(moments) else None,
        "warning": warning_about_notes(scenario),
    }
    return render(request, "review/try.html", context | _about(game))


def _moments(game: Game, transcript: Transcript) -> list[Moment]:
    """A pause or a slip on a shared board can't be put down to this player."""
    return [] if game.is_shared else moments_of(transcript)


def _lessons(transcript: Transcript, moments: list[Moment]) -> dict[str, Any]:
    with waiting():
        cards = [_card(Scenario.at(transcript, moment)) for moment in moments]
        evidence = _in_time(partial(techniques_used, transcript))
    return {
        "cards": cards,
        "undated_hints": transcript.undated_hints.total(),
        "uses": None if evidence is None else _uses(transcript, evidence),
    }


def _in_time(job: Callable[[Deadline], T]) -> T | None:
    """What `job` finds, or None if time runs out."""
    try:
        return work_out(job, _SECONDS, thread_time)
    except OutOfTime:
        return None


def _about(game: Game) -> dict[str, Any]:
    return {"game": game, "is_large": max(game.puzzle.width, game.puzzle.height) > _LONGEST_FITTED_SIDE}


def _card(scenario: Scenario) -> Card:
    walkthrough = _in_time(partial(walkthrough_of, scenario))
    scene = walkthrough.frames[0].scene if walkthrough else ""
    board = scenario.board(gettext("The board as it stood"), scene)
    return Card(scenario.moment, title_of(scenario.moment), story_of(scenario), board, walkthrough)


def _uses(transcript: Transcript, evidence: list[Evidence]) -> list[Use]:
    """How each technique was used, the hardest first."""
    uses = []
    for technique in reversed(LADDER):
        if found := [each for each in evidence if each.technique == technique.key]:
            first = found[0]
            uses.append(
                Use(
                    technique.key,
                    len(found),
                    first.moves_before + 1,
                    transcript.puzzle.name(first.square or 0),
                )
            )
    return uses


def _judge(scenario: Scenario, asked: QueryDict) -> Judgement | None:
    puzzle = scenario.puzzle
    if "show" in asked or "nudge" in asked:
        job = judging.demonstration if "show" in asked else judging.nudge
        too_slow = gettext("We ran out of time looking for the easiest number here.")
        return _in_time(partial(job, scenario)) or Judgement(Tone.NEITHER, too_slow, [])
    if "number" not in asked:
        return None
    square, number = answer_in(asked, puzzle)
    if objection := judge_entry(puzzle, scenario.grid, scenario.answer, square, number):
        return objection
    assert square is not None
    return _in_time(partial(judging.praise, scenario, square)) or judging.agreement(scenario, square)
