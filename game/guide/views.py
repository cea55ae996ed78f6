import random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.guide import diagrams
from game.guide.exercises import PRACTISED, exercise, exercise_count
from game.guide.judging import Judgement, judge
from game.http import small_number
from solver.board.scenes import frames, step_scene
from solver.language import remembering_messages
from solver.views.request import Request
from solver.words.techniques import technique_anchor

_BY_SLUG = {technique_anchor(technique.key): technique for technique in PRACTISED}


@require_safe
@remembering_messages()
def guide(request: HttpRequest) -> HttpResponse:
    context = {
        "rules": diagrams.rules(),
        "toy": diagrams.ripple_toy(),
        "example": diagrams.worked_example(),
        "sweep": diagrams.sweep(),
        "lessons": diagrams.lessons(),
        "mistakes": diagrams.mistakes(),
    }
    return render(request, "guide/guide.html", context)


@require_safe
def try_it(request: Request, slug: str) -> HttpResponse:
    """One exercise, and the verdict on an answer to it. The address holds all of the state."""
    if slug not in _BY_SLUG:
        raise Http404
    technique, asked = _BY_SLUG[slug], request.GET
    total = exercise_count(technique)
    at = small_number(asked.get("at"))
    index = random.randrange(1, total) if at is None else at % total
    found = exercise(technique, index)
    judgement = None
    if "show" in asked:
        judgement = Judgement(gettext("Here is one way."), found.steps[0])
    elif "number" in asked:
        judgement = judge(found, asked.get("square", ""), small_number(asked["number"]) or 0)
    step = judgement and judgement.step
    context = {
        "slug": slug,
        "exercise": found,
        "index": index,
        "next_index": index % (total - 1) + 1,  # The first is the lesson's own diagram.
        "board": found.board(
            gettext("The exercise"), step_scene(found.puzzle, step) if step else "", f"try-{slug}"
        ),
        "numbers": range(1, found.puzzle.biggest_room + 1),
        "judgement": judgement,
        "frames": list(frames(found.puzzle, step)) if step else [],
    }
    return render(request, "guide/try.html" + ("#exercise" if request.htmx else ""), context)
