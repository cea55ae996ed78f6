"""Who may see a set, as whom they play it, and how far they have got."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext

from game.http import row_number
from game.models import Entry, Game, Member, Player, PuzzleSet
from game.players import identity, pupils

View = Callable[..., HttpResponse]

_LESSON = timedelta(hours=2)
"""After this long, a device asks again who is playing, since it may have changed hands."""
OFFLINE_COOKIE = "ripple_kept_set"


@dataclass(frozen=True)
class Visit:
    puzzle_set: PuzzleSet
    player: Player | None
    member: Member | None = None

    @classmethod
    def of(cls, puzzle_set: PuzzleSet, player: Player | None, member: int) -> "Visit":
        own = (
            puzzle_set.members.filter(player=player, pk=member) if puzzle_set.is_a_class and member else None
        )
        return cls(puzzle_set, player, own.first() if own is not None else None)

    @property
    def is_owner(self) -> bool:
        return bool(self.player and self.player.pk == self.puzzle_set.player_id)

    @property
    def must_join(self) -> bool:
        return self.puzzle_set.is_a_class and not (self.member or self.is_owner)

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self.puzzle_set.entries.select_related("puzzle", "publication"))

    @property
    def doubted(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.needs_a_look]

    @cached_property
    def progress(self) -> list[tuple[Entry, Game | None]]:
        games = Game.objects.filter(player=self.player, entry__puzzle_set=self.puzzle_set).select_related(
            "puzzle"
        )
        games = games.filter(member=self.member) if self.puzzle_set.is_a_class else games
        best = {game.entry_id: game for game in sorted(games, key=how_far)}
        return [(entry, best.get(entry.pk)) for entry in self.entries]

    @property
    def solved(self) -> int:
        return sum(bool(game and game.finished) for _, game in self.progress)

    def next_after(self, number: int = 0) -> Entry | None:
        """The first that is left to solve, going round from there."""
        left = [
            entry for entry, game in self.progress if entry.puzzle.solution and not (game and game.finished)
        ]
        return min(left, key=lambda entry: entry.number <= number, default=None)

    @property
    def up_next(self) -> Entry | None:
        played = [(game.updated, entry.number) for entry, game in self.progress if game]
        return self.next_after(max(played)[1] - 1 if played else 0)

    def remembered(self, response: HttpResponse) -> HttpResponse:
        if self.member:
            set_cookie(response, pupils.COOKIE, str(self.member.pk), _LESSON)
        return response


def how_far(game: Game) -> tuple[bool, int]:
    """A puzzle that was begun both offline and online has two games, and the one that got further counts."""
    return bool(game.finished), len(game.squares)


def set_cookie(response: HttpResponse, name: str, value: str, life: timedelta) -> None:
    response.set_cookie(name, value, life, secure=settings.HTTPS, httponly=True, samesite="Lax")


def kept_offline(request: HttpRequest, player: Player) -> Visit | None:
    """The set that this device has asked to keep."""
    key, _, member = request.COOKIES.get(OFFLINE_COOKIE, "").partition(":")
    found = PuzzleSet.objects.filter(key=slugify(key)).first() if key else None
    visit = Visit.of(found, player, row_number(member)) if found and found.is_open_to(player) else None
    return visit if visit and not visit.must_join else None


def latest_unfinished(request: HttpRequest, player: Player) -> Visit | None:
    """The set that the player played last, if it has more."""
    game = (
        pupils.games_to_list(request, player)
        .exclude(entry=None)
        .select_related("entry__puzzle_set")
        .order_by("updated")
        .last()
    )
    if not (game and game.entry and game.entry.puzzle_set.is_open_to(player)):
        return None
    visit = Visit.of(game.entry.puzzle_set, player, pupils.member_at(request) or game.member_id or 0)
    return visit if not visit.must_join and visit.up_next else None


def visit_to(request: HttpRequest, key: str) -> Visit | None:
    player, found = identity.player_of(request), PuzzleSet.objects.filter(key=slugify(key)).first()
    if found and found.is_open_to(player):
        return Visit.of(found, player, pupils.member_at(request))
    return None


def for_visitors(view: View, *, is_for_its_owner: bool = False) -> View:
    """Give a view the visit. A set that is not for this visitor is as absent as one that never was."""

    @wraps(view)
    def found(request: HttpRequest, key: str, **arguments: Any) -> HttpResponse:
        visit = visit_to(request, key)
        is_allowed = visit and (visit.is_owner or not is_for_its_owner)
        response = view(request, visit, **arguments) if is_allowed else absent(request)
        response["X-Robots-Tag"] = "noindex"
        return response

    return found


def for_its_owner(view: View) -> View:
    return for_visitors(view, is_for_its_owner=True)


def absent(request: HttpRequest) -> HttpResponse:
    message = gettext(
        "The link may be mistyped, or the set deleted, or this page may be for its owner alone."
    )
    problem = {"status": 404, "title": gettext("No such set"), "message": message}
    return render(request, "problem.html", problem, status=404)
