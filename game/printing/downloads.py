"""The reply that is the PDF."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import floatformat
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext

from game.http import reaches_other_devices
from game.models import Publication, StoredPuzzle
from game.printing.pdf import Item, make_pdf
from game.printing.titles import printable
from game.printing.words import why_no_answer
from game.stock import inventory
from game.transactions import if_writable, write_transaction
from solver.workers.pool import in_worker


class Printed(NamedTuple):
    stored: StoredPuzzle
    publication: Publication | None = None
    title: str = ""


def download(request: HttpRequest, puzzles: Sequence[Printed], options: Mapping[str, Any]) -> HttpResponse:
    options = dict(options)
    options["coordinates"] = not options.pop("no_coordinates", False)
    if has_codes := not options.pop("no_codes", False) and reaches_other_devices(request):
        inventory.keep_for_good(*(each.stored for each in puzzles if not each.publication))
    items = [_item(request, each, has_code=has_codes) for each in puzzles]
    with if_writable(), write_transaction():
        inventory.hand_out(*(each.stored for each in puzzles))
    # Translators: the name of a file.
    name = slugify(options["title"], allow_unicode=True) or gettext("ripple-puzzles")
    return HttpResponse(
        in_worker(make_pdf, items, **options),
        content_type="application/pdf",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.pdf")},
    )


def _item(request: HttpRequest, printed: Printed, *, has_code: bool) -> Item:
    stored, publication, title = printed
    caption, remark = str(stored), "" if stored.answer else why_no_answer(stored.parsed)
    if stored.effort:
        caption = gettext("{kind}, effort {effort}").format(kind=stored, effort=floatformat(stored.effort, 1))
    if publication:
        author = printable(publication.author)
        words = author and gettext("By {name}").format(name=author), printable(publication.line)
        remark = " · ".join(filter(None, words))
    address = request.build_absolute_uri((publication or stored).get_absolute_url()) if has_code else ""
    return Item(stored.parsed, stored.answer, caption, address, remark, printable(title or stored.name))
