"""The reply that is the PDF."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import floatformat
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext

from game.http import reaches_other_devices
from game.models import StoredPuzzle
from game.printing.pdf import Item, make_pdf
from game.printing.words import why_no_answer
from game.stock import inventory
from game.transactions import if_writable, write_transaction
from solver.workers.pool import in_worker


def _caption(stored: StoredPuzzle) -> str:
    if not stored.effort:
        return str(stored)
    return gettext("{kind}, effort {effort}").format(kind=stored, effort=floatformat(stored.effort, 1))


def download(
    request: HttpRequest, puzzles: Sequence[StoredPuzzle], options: Mapping[str, Any]
) -> HttpResponse:
    if has_codes := reaches_other_devices(request):
        inventory.keep_for_good(*puzzles)
    items = [
        Item(
            stored.parsed,
            stored.answer,
            _caption(stored),
            request.build_absolute_uri(stored.get_absolute_url()) if has_codes else "",
            "" if stored.answer else why_no_answer(stored.parsed),
        )
        for stored in puzzles
    ]
    with if_writable(), write_transaction():
        inventory.hand_out(*puzzles)
    # Translators: the name of a file.
    name = slugify(options["title"], allow_unicode=True) or gettext("ripple-puzzles")
    return HttpResponse(
        in_worker(make_pdf, items, **options),
        content_type="application/pdf",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.pdf")},
    )
