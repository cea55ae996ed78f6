import random
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.course import first_game as tutorial
from game.course.attempts import record_exercise, skills_of
from game.course.choosing import next_exercise
from game.course.progress import STAGE_COOKIE, TAUGHT, progress_of, was_taught
from game.guide.diagrams import example_solution
from game.guide.exercises import PRACTISED, Exercise, exercise
from game.guide.judging import Judgement, Tone, judge, judge_entry, nudge_towards, refusal, shown
from game.guide.tasks import answer_in, task_context
from game.http import require_page, small_number
from game.players import identity
from game.stock.forms import USUAL
from game.transactions import write_transaction
from solver.board.model import Board
from solver.words.techniques import technique_anchor

_BY_SLUG = {technique_anchor(technique.key): technique for technique in PRACTISED}


@require_safe
def course(request: HttpRequest) -> HttpResponse:
    return render(
        request, "course/course.html", {"progress": progress_of(request, identity.player_of(request))}
    )


@require_page
def try_it(request: HttpRequest, slug: str) -> HttpResponse:
    """One exercise, and the verdict on an answer to it. Only an answer that is posted counts."""
    if slug not in _BY_SLUG:
        raise Http404
    technique, player = _BY_SLUG[slug], identity.player_of(request)
    asked = request.POST if request.method == "POST" else request.GET
    if (at := small_number(asked.get("at"))) is None:
        at = next_exercise(skills_of(player)[technique], random.Random(), small_number(asked.get("after")))
    found = exercise(technique, at)
    judgement = _judge_exercise(found, asked)
    counts = bool(request.method == "POST" and judgement and judgement.tone is not Tone.NEITHER)
    if judgement and counts:
        with write_transaction():
            player = identity.enrol(request)
            record_exercise(player, technique, at, judgement.tone is Tone.RIGHT)
    progress = progress_of(request, player)
    skill, step = progress.skills[technique], progress.next_step
    is_more_of_this = step.technique is technique and not step.puzzle
    context = task_context(found.board(gettext("The exercise")), judgement, asked) | {
        "slug": slug,
        "exercise": found,
        "at": at,
        "address": f"{request.path}?at={at}",
        "skill": skill,
        "next_step": step if skill.is_ready and not is_more_of_this else None,
    }
    response = render(request, "course/exercise.html", context)
    return identity.remember(request, response) if counts else response


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    """A stage of the first game: the one in the address, or else where this browser left it."""
    reached = small_number(request.GET.get("stage", request.COOKIES.get(STAGE_COOKIE)))
    index = min(reached or 0, len(tutorial.STAGES))
    context = _stage(index, request.GET) if index < len(tutorial.STAGES) else _finale(request.GET)
    state = {"stage": index, "filled": context.get("filled", [])}
    context |= {
        "stage": index,
        "stages": len(tutorial.STAGES) + 1,
        "address": f"{request.path}?{urlencode(state, doseq=True)}",
        "choice": USUAL,
    }
    response = render(request, "course/first_game.html", context)
    stage = TAUGHT if was_taught(request) or context.get("left") == 0 else str(index)
    response.set_cookie(
        STAGE_COOKIE, stage, identity.COOKIE_LIFE, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )
    return response


def _judge_exercise(found: Exercise, asked: QueryDict) -> Judgement | None:
    if "show" in asked:
        return shown(found)
    if "nudge" in asked:
        return nudge_towards(found.puzzle, found.steps[0])
    return judge(found, *answer_in(asked, found.puzzle)) if "number" in asked else None


def _stage(index: int, asked: QueryDict) -> dict[str, Any]:
    stage, judgement = tutorial.STAGES[index], None
    if "number" in asked:
        square, number = answer_in(asked, stage.puzzle)
        if square is None and stage.is_framed:  # It looks chosen already.
            square = stage.squares[0]
        judgement = refusal(stage.puzzle, stage.puzzle.givens, square, number)
        if not judgement and square is not None:
            judgement = tutorial.judge_stage(stage, square, number)
    board = Board(stage.puzzle, gettext("The board"), scene=stage.scene().svg())
    return task_context(board, judgement, asked) | {"task": stage.task}


def _finale(asked: QueryDict) -> dict[str, Any]:
    filled = {square for square in tutorial.EMPTY if str(square) in asked.getlist("filled")}
    grid, judgement = tutorial.finale_grid(filled), None
    if "nudge" in asked and not all(grid):
        judgement = tutorial.finale_nudge(grid)
    elif "number" in asked:
        square, number = answer_in(asked, tutorial.FINALE)
        judgement = judge_entry(tutorial.FINALE, grid, example_solution(), square, number)
        if not judgement and square is not None:
            filled.add(square)
    if not (left := len(tutorial.EMPTY) - len(filled)):
        judgement = Judgement(Tone.RIGHT, gettext("Solved! You know all the rules there are."), [], ends=True)
    board = Board(tutorial.FINALE, gettext("The board"), tutorial.finale_grid(filled))
    return task_context(board, judgement, asked) | {"is_finale": True, "filled": sorted(filled), "left": left}
