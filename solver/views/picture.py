"""Reading a picture for the solver page. The server holds it for one request, in memory."""

import json
from base64 import b64encode
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from solver.engine.puzzle import PuzzleError
from solver.formats.pictures.seen import FoundGrid, Scan
from solver.language import sentences
from solver.views.forms import PictureForm
from solver.views.page import read_puzzle
from solver.views.request import Request
from solver.workers.jobs import scan_picture


@require_POST
@cache_control(no_store=True)
def read_picture(request: Request) -> HttpResponse:
    if not request.htmx:
        return read_puzzle(request)
    try:
        scan = _scan(PictureForm(request.POST, request.FILES))
    except PuzzleError as error:
        return render(request, "solver/picture/scan.html", {"problem": str(error)})
    context = {"scan": scan, "overview": _address(scan.overview), "finds": list(map(_shown, scan.finds))}
    return render(request, "solver/picture/scan.html", context)


def _scan(form: PictureForm) -> Scan:
    if not form.is_valid():
        if "file" in form.errors:
            raise PuzzleError(gettext("There is nothing to read: the input is empty."))
        raise PuzzleError(gettext("We couldn’t read that request. Go back and try again."))
    asked = form.cleaned_data
    return scan_picture(asked["file"].read(), asked["page"], asked["corners"], is_traced=asked["is_traced"])


def _shown(find: FoundGrid) -> dict[str, Any]:
    seen = find.seen
    doubts = seen and {
        "squares": list(seen.doubtful_squares.items()),
        "walls": sorted(seen.doubtful_walls),
    }
    return {
        "seen": seen,
        "drawing": seen.drawing() if seen else "",
        "warning": sentences(*seen.warnings()) if seen else "",
        "doubts": json.dumps(doubts),
        "flat": _address(find.flat),
        "is_dark": find.is_dark,
        "points": " ".join(f"{x:.4f},{y:.4f}" for x, y in find.outline),
    }


def _address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
