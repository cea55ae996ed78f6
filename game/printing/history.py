"""What a browser has printed lately, so that its next booklet is new, and its last can be kept as a set."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from game.printing.orders import Booklet
from solver.workers.long_jobs import Expired, seal, unseal

_COOKIE = "ripple_printed"
_MOST_PUZZLES = 240


class Printing(NamedTuple):
    name: str = ""
    title: str = ""
    last: Sequence[int] = ()
    earlier: Sequence[int] = ()

    def apart_from(self, name: str) -> list[int]:
        """The second arrival of a press gets the same puzzles as its first."""
        return [*self.earlier, *(self.last if name != self.name else ())]


def printed_by(request: HttpRequest) -> Printing:
    with suppress(Expired):
        return unseal(Printing, request.COOKIES.get(_COOKIE, ""))
    return Printing()


def remember(request: HttpRequest, response: HttpResponse, booklet: Booklet) -> HttpResponse:
    earlier = printed_by(request).apart_from(booklet.name)[len(booklet.puzzle_ids) - _MOST_PUZZLES :]
    value = seal(Printing(booklet.name, booklet.options["title"], booklet.puzzle_ids, earlier))
    response.set_cookie(_COOKIE, value, path=reverse("print"), httponly=True, samesite="Lax")
    return response
