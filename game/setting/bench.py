"""The bench's page, and all that it posts."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from game.models import Draft, StoredPuzzle, new_game_key
from game.players import dates, identity
from game.setting import searching
from game.setting.drafts import save_draft
from game.setting.drawings import Drawing
from game.setting.feedback import fault_scene, feedback_on
from game.setting.forms import BIGGEST_ROOMS, DrawingForm, PublishForm, SaveForm, SizeForm, WishesForm
from game.starting.games import open_game, start_game
from game.stock import inventory
from game.transactions import write_transaction
from solver.board.model import Board
from solver.board.scenes import Scene
from solver.board.svg import thumbnail
from solver.engine.puzzle import Puzzle
from solver.engine.techniques import Difficulty
from solver.generator.outcomes import Outcome
from solver.views.request import Request
from solver.words.outcomes import describe_nearest, describe_obstacle
from solver.workers.long_jobs import seal

_BLANK = Drawing(8, 8)


def taking(kind: type[Form]) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """Give a view its valid form. Only a page that is not ours, or is out of date, sends another."""

    def decorate(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @require_POST
        @wraps(view)
        def checked(request: Request, **arguments: str) -> HttpResponse:
            form = kind(request.POST)
            return view(request, form, **arguments) if form.is_valid() else _refusal(_problem_of(form))

        return checked

    return decorate


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: Request, key: str = "") -> HttpResponse:
    """A key that is nobody's draft opens a blank bench, since its first save may still be in the browser."""
    player, draft = identity.player_of(request), Draft.objects.filter(key=key).first()
    if draft and draft.player != player:
        raise Http404
    drawing = draft.drawing if draft else {"width": _BLANK.width, "height": _BLANK.height}
    squares = (0,) * (drawing["width"] * drawing["height"])
    others = player.drafts.exclude(key=key).order_by("-updated") if player else []
    latest = list(player.publications.select_related("puzzle").order_by("-made")) if player else []
    context = {
        "key": key or new_game_key(),
        "draft": draft,
        "drawing": json.dumps(drawing),
        "board": Board(
            Puzzle(drawing["width"], drawing["height"], squares, squares),
            gettext("The puzzle being drawn"),
            id="editor-board",
        ),
        "size_form": SizeForm(initial=drawing),
        "wishes_form": WishesForm(),
        "publish_form": PublishForm(initial={"author": latest[0].author if latest else ""}),
        "drafts": [(each, _picture_of(each)) for each in others],
        "publications": latest,
    }
    with timezone.override(dates.zone_of(request)):
        return render(request, "setting/bench.html", context)


@taking(SaveForm)
def save(request: Request, form: SaveForm, key: str) -> HttpResponse:
    with write_transaction():
        key = save_draft(identity.enrol(request), key, **form.cleaned_data)
    return identity.remember(request, HttpResponse(key, content_type="text/plain"))


@require_POST
def remove(request: Request, key: str) -> HttpResponse:
    with write_transaction():
        Draft.objects.filter(key=key, player__devices=identity.device_digest(request)).delete()
    messages.success(request, gettext("That draft is removed."))
    return redirect("bench")


@taking(DrawingForm)
def look(request: Request, form: DrawingForm) -> HttpResponse:
    feedback = feedback_on(form.cleaned_data["drawing"])
    return render(request, "setting/feedback.html", {"feedback": feedback})


@taking(WishesForm)
def finish(request: Request, form: WishesForm) -> HttpResponse:
    found = searching.go_on(form.wishes, request.POST.get("underway", ""))
    if isinstance(found, Outcome):
        return render(request, "setting/search.html", _told(form, found))
    context = {"underway": seal(found), "state": found, "most_seconds": searching.MOST_SECONDS}
    return render(request, "setting/search.html", context)


@taking(DrawingForm)
def try_out(request: Request, form: DrawingForm) -> HttpResponse:
    if not (stored := _sound_puzzle(form.cleaned_data["drawing"])):
        return _refusal(gettext("Only a puzzle with exactly one solution can be played."))
    return open_game(request, lambda player: start_game(player, stored, is_trial=True, is_credited=True))


@require_POST
def publish(request: Request) -> HttpResponse:
    form = PublishForm(request.POST)
    stored = _sound_puzzle(form.cleaned_data.pop("drawing")) if form.is_valid() else None
    if form.is_valid() and (not stored or stored.difficulty == Difficulty.BEYOND):
        form.add_error(
            None, gettext("Only a puzzle with one solution that needs no guessing can be published.")
        )
    if form.errors:
        return render(request, "setting/bench.html#words", {"publish_form": form})
    with write_transaction():
        own, fields = (
            identity.enrol(request).publications,
            form.cleaned_data | {"puzzle": stored, "withdrawn_by": ""},
        )
        publication = own.filter(**fields).first() or own.create(
            **fields
        )  # The first of two taps has made it.
    return identity.remember(request, HttpResponseClientRedirect(publication.get_absolute_url()))


def _picture_of(draft: Draft) -> str:
    drawing = msgspec.convert(draft.drawing, Drawing, str_keys=True)
    sketch = drawing.as_it_stands
    return thumbnail(sketch.outline, [int(square in drawing.marked) for square in range(len(sketch.givens))])


def _sound_puzzle(drawing: Drawing) -> StoredPuzzle | None:
    sketch = drawing.as_it_stands
    stored = inventory.keep_private(sketch.drawn) if sketch.rooms and not sketch.gaps else None
    return stored if stored and stored.solution else None


def _told(form: WishesForm, outcome: Outcome) -> dict[str, Any]:
    drawing, wishes = form.cleaned_data["drawing"], form.wishes
    result = outcome.made and drawing.finished_as(outcome.made.puzzle)
    if outcome.kind == "made" and result:
        return {"made": result.to_json()}
    scene = fault_scene(wishes.sketch, outcome.fault) if outcome.fault else Scene(wishes.sketch.whole)
    for wall in outcome.mended.walls if outcome.mended else ():
        scene.edge(*wall)
    offer = drawing.mended_as(outcome.mended) if outcome.mended else result
    can_enlarge = outcome.room_needed in BIGGEST_ROOMS
    return {
        "obstacle": describe_obstacle(wishes, outcome),
        "nearest": describe_nearest(wishes, outcome) if offer or can_enlarge else "",
        "offer": offer.to_json() if offer else "",
        "outcome": outcome,
        "scene": scene.svg(),
    }


def _problem_of(form: Form) -> str:
    return str(next(iter(form.errors.values()))[0])


def _refusal(message: str) -> HttpResponse:
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=400)
