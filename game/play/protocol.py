"""What a game's page sends, and how it is refused. static/js/core/protocol.js is the other end."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from game.moves.marks import Count
from game.moves.move import Milliseconds, SenderName, parse_json, parse_moves
from game.players import identity
from game.saving.deliveries import Copy, Delivery, Reason

PROTOCOL = "3"
"""Raise it whenever an open page of the last release would misread a reply, or be misread."""
HEADER = "Ripple-Protocol"
"""Every reply of ours has it, which tells them from a proxy's."""


def is_current(request: HttpRequest) -> bool:
    return request.POST.get("protocol") == PROTOCOL


def delivery_in(request: HttpRequest) -> Delivery:
    """Read a request's moves. Raises ValueError for anything that our own pages would not send."""
    fields = request.POST
    return Delivery(
        parse_moves(fields.get("moves", "")),
        identity.device_digest(request),
        timezone.now(),
        parse_json(fields.get("now", ""), Milliseconds),
        parse_json(fields["version"], Milliseconds) if "version" in fields else None,
        parse_json(fields["head"], tuple[SenderName, Count]) if "head" in fields else None,
        parse_json(fields["copy"], Copy) if "copy" in fields else None,
    )


def outdated(game_key: str = "") -> HttpResponse:
    """Refuse a page of another release. Any keeps its moves on a 409, and htmx follows the header."""
    response = _plain(409, gettext("Ripple has been updated. Reload the page."))
    response["HX-Redirect"] = f"{reverse('reload')}#{game_key}"
    return response


def unreadable() -> HttpResponse:
    return _plain(400, gettext("We couldn’t read those moves. Reload the page."))


def refused(reason: Reason) -> HttpResponse:
    message = {
        Reason.DELETED: gettext("This game was deleted."),
        Reason.NOT_YOURS: gettext("This game needs your key."),
        Reason.MISSING: gettext("The server doesn’t have this game just now."),
    }[reason]
    response = _plain(404, message)
    response["Ripple-Refusal"] = reason
    return response


def _plain(status: int, message: str) -> HttpResponse:
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
