"""Reading a book into a set. The page sends the file again for each few pages, so it is never kept."""

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from game.models import Entry
from game.sets import entries
from game.sets.forms import BookForm
from game.sets.visits import absent, visit_to
from game.stock import inventory
from solver.engine.puzzle import PuzzleError
from solver.formats import Reading
from solver.views.request import Request
from solver.workers.jobs import read_book


@require_POST
@cache_control(no_store=True)
def read(request: Request) -> HttpResponse:
    """Its address has no key, so that a proxy needs one plain rule for large bodies."""
    visit, form = visit_to(request, request.POST.get("set", "")), BookForm(request.POST, request.FILES)
    if not (visit and visit.is_owner):
        return absent(request)
    if not form.is_valid():
        return JsonResponse({"problems": [gettext("There is nothing to read: the input is empty.")]})
    asked = form.cleaned_data
    try:
        pages = read_book(asked["file"].read(), asked["first"], asked["last"])
    except PuzzleError as error:
        return JsonResponse({"problems": [str(error)]})
    found = [
        _entry(each, page.number if page.last > 1 else asked["place"])
        for page in pages
        for each in page.puzzles
    ]
    added, on_a_page = entries.add(visit.puzzle_set, found), gettext("Page {number}: {problem}")
    problems = [
        on_a_page.format(number=page.number, problem=each) for page in pages for each in page.problems
    ]
    return JsonResponse(
        {
            "read": pages[-1].number,
            "last": pages[-1].last,
            "found": added.new + added.repeated,
            "repeated": added.repeated,
            "passed": sum(page.passed_over for page in pages),
            "problems": problems + [entries.too_many()] * bool(added.left_out),
            "isFull": bool(added.left_out),
        }
    )


def _entry(reading: Reading, page: int) -> Entry:
    doubts = [reading.puzzle.name(square) for square in sorted(reading.doubtful)]
    return Entry(puzzle=inventory.keep_private(reading.puzzle), page=page, doubts=doubts)
