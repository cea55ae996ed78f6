"""The reply that is the PDF, or the ZIP of pictures."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import floatformat
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language, gettext, override

from game.http import reaches_other_devices
from game.models import Publication, StoredPuzzle
from game.printing.pdf import Item, make_pdf
from game.printing.pictures import make_zip
from game.printing.titles import printable
from game.printing.words import why_no_answer
from game.stock import inventory
from game.transactions import if_writable, write_transaction
from solver.workers.pool import in_worker


class Printed(NamedTuple):
    stored: StoredPuzzle
    publication: Publication | None = None
    title: str = ""
    address: str = ""
    """Where its code leads, if not to its own page."""


def download(request: HttpRequest, puzzles: Sequence[Printed], options: Mapping[str, Any]) -> HttpResponse:
    """In the language that it was ordered in."""
    options = dict(options)
    with override(options.pop("language", get_language())):
        # Translators: the name of a file.
        name = slugify(options["title"], allow_unicode=True) or gettext("ripple-puzzles")
        if options.pop("as_pictures", False):
            grids = [
                (each.stored.parsed, each.stored.answer if options["answers"] else ()) for each in puzzles
            ]
            kind, data = "zip", make_zip(grids)
        else:
            kind, data = "pdf", _pdf(request, puzzles, options)
    with if_writable(), write_transaction():
        inventory.hand_out(*(each.stored for each in puzzles))
    disposition = content_disposition_header(True, f"{name}.{kind}")
    return HttpResponse(
        data, content_type=f"application/{kind}", headers={"Content-Disposition": disposition}
    )


def _pdf(request: HttpRequest, puzzles: Sequence[Printed], options: dict[str, Any]) -> bytes:
    options["coordinates"] = not options.pop("no_coordinates", False)
    if has_codes := not options.pop("no_codes", False) and reaches_other_devices(request):
        inventory.keep_for_good(*(each.stored for each in puzzles if not (each.publication or each.address)))
    return in_worker(make_pdf, [_item(request, each, has_code=has_codes) for each in puzzles], **options)


def _item(request: HttpRequest, printed: Printed, *, has_code: bool) -> Item:
    stored, publication, title, address = printed
    caption, remark = str(stored), "" if stored.answer else why_no_answer(stored.parsed)
    if stored.effort:
        caption = gettext("{kind}, effort {effort}").format(kind=stored, effort=floatformat(stored.effort, 1))
    if publication:
        author = printable(publication.author)
        words = author and gettext("By {name}").format(name=author), printable(publication.line)
        remark = " · ".join(filter(None, words))
    address = (
        request.build_absolute_uri(address or (publication or stored).get_absolute_url()) if has_code else ""
    )
    return Item(stored.parsed, stored.answer, caption, address, remark, printable(title or stored.name))
