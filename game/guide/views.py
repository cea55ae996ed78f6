"""Pages that are the same for everyone, so that a device can keep them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.guide import diagrams
from game.guide.lessons import LESSONS
from solver.language import remembering_messages


@require_safe
@remembering_messages()
def guide(request: HttpRequest) -> HttpResponse:
    context = {
        "rules": diagrams.rules(),
        "toy": diagrams.ripple_toy(),
        "example": diagrams.worked_example(),
        "sweep": diagrams.sweep(),
        "lessons": LESSONS.values(),
        "mistakes": diagrams.mistakes(),
    }
    return render(request, "guide/guide.html", context)


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in LESSONS:
        raise Http404
    lessons = list(LESSONS.values())
    index = list(LESSONS).index(slug)
    context = {
        "lesson": lessons[index],
        "walk": diagrams.technique(lessons[index].technique) if lessons[index].words.task else None,
        "before": lessons[index - 1] if index else None,
        "after": next(iter(lessons[index + 1 :]), None),
    }
    return render(request, "guide/lesson.html", context)
