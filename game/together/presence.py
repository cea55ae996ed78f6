"""What a page asks every second while somebody else is there. static/js/together/ is the other end.

Nearly always nothing has changed, and that answer takes one query. Moves don't travel this way: a page that
learns of a later version asks for it as it would send a move.
"""

import json
from typing import Annotated, Any, NamedTuple

import msgspec
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_POST

from game.models import Game, Seat
from game.moves.marks import Count
from game.moves.move import parse_json
from game.play import protocol
from game.players import identity
from game.saving import history
from game.saving.recording import to_json
from game.saving.transcript import PastMove, transcript_of
from game.saving.writers import first_writers, writers_of
from game.transactions import if_writable, write_transaction

_RENEWED_AFTER, _AWAY_AFTER = 15, 25
"""In seconds since a seat's presence was written."""
_MOVES_TOLD, _SQUARES_TOLD = 200, 5000

_READ = """
    SELECT g.id, g.version, g.elapsed_ms, g.finished IS NOT NULL,
        own.id, party.token IS NOT NULL, party.next_id IS NOT NULL,
        s.id, s.nickname, s.shape, s.presence
    FROM game_game g
    JOIN game_device d ON d.player_id = g.player_id
    LEFT JOIN game_seat own ON own.game_id = g.id
    LEFT JOIN game_party party ON party.id = own.party_id
    LEFT JOIN game_seat s ON s.party_id = own.party_id
    WHERE g."key" = %s AND d.digest = %s
    ORDER BY s.joined, s.id
"""
_WRITE = "UPDATE game_seat SET presence = %s WHERE id = %s"


class Look(msgspec.Struct, frozen=True):
    """What a page says of itself."""

    since: Count | None
    """The version up to which it knows who did what. None once it knows that of the finished board."""
    selected: Annotated[list[Count], msgspec.Meta(max_length=30)] | None = None
    """Left out unless it has changed, or a player's two devices would take turns to replace it."""
    pointed: Count | None = None


class _Row(NamedTuple):
    game: int
    version: int
    elapsed_ms: int
    is_finished: bool
    own: int | None
    has_link: bool
    has_next: bool
    seat: int
    nickname: str
    shape: int
    presence: str


@require_POST
def presence(request: HttpRequest, key: str) -> HttpResponse:
    if not protocol.is_current(request):
        return protocol.outdated(key)
    try:
        look = parse_json(request.POST.get("look", ""), Look)
    except ValueError:
        return protocol.unreadable()
    rows = _read(key, request)
    if not rows and (game := identity.game_of(request, key)):
        rows = _read(game.key, request)
    if not rows:
        return HttpResponse(status=404)
    first, now = rows[0], timezone.now().timestamp()
    answer: dict[str, Any] = {"version": first.version, "isFinished": bool(first.is_finished)}
    if first.own:
        _note(next(row for row in rows if row.seat == first.own), look, now)
        answer |= {"own": first.own, "hasLink": bool(first.has_link), "hasNext": bool(first.has_next)}
        answer |= {"elapsed": first.elapsed_ms, "people": [_person(row, now) for row in rows]}
        if look.since is not None and first.is_finished:
            answer["writers"] = _finders(first.game)
        elif look.since is not None and look.since < first.version:
            answer |= _doings(Game(pk=first.game, version=first.version), look.since)
    return JsonResponse(answer)


def _read(key: str, request: HttpRequest) -> list[_Row]:
    with connection.cursor() as cursor:
        cursor.execute(_READ, [key, identity.device_digest(request)])
        return list(map(_Row._make, cursor.fetchall()))


def _note(own: _Row, look: Look, now: float) -> None:
    """A presence has when it was `seen`, what is `selected`, and the square `pointed` at, with when."""
    stored = json.loads(own.presence)
    new = stored | ({} if look.selected is None else {"selected": look.selected})
    if look.pointed is not None:
        new["pointed"] = look.pointed, now
    if new != stored or now - stored.get("seen", 0) > _RENEWED_AFTER:
        with if_writable(), write_transaction(), connection.cursor() as cursor:
            cursor.execute(_WRITE, [to_json(new | {"seen": now}), own.seat])


def _person(row: _Row, now: float) -> dict[str, Any]:
    stored = json.loads(row.presence)
    is_here = row.seat == row.own or now - stored.get("seen", 0) < _AWAY_AFTER
    pointed = stored.get("pointed")
    return {
        "seat": row.seat,
        "name": Seat.name_for(row.nickname, row.shape),
        "shape": row.shape,
        "isHere": is_here,
        "selected": stored.get("selected", []) if is_here else [],
        "pointed": pointed if pointed and now - pointed[1] < _AWAY_AFTER else None,
    }


def _finders(game_id: int) -> dict[str, int | None]:
    transcript = transcript_of(get_object_or_404(Game.objects.select_related("puzzle"), pk=game_id))
    return {
        f"{square} {transcript.answer[square]}": seat for square, seat in first_writers(transcript).items()
    }


def _doings(game: Game, since: int) -> dict[str, Any]:
    """Who has written what since then, and the latest of other people's moves."""
    changes = [change for change in history.since(game, since) if change.position <= game.version]
    moves = [PastMove(change.action, None, change.squares, change.seat) for change in changes]
    told: list[dict[str, Any]] = []
    squares_left = _SQUARES_TOLD
    for change, move in zip(changes[::-1], moves[::-1], strict=True):
        if move.seat and move.squares and squares_left > 0 and len(told) < _MOVES_TOLD:
            do = "hint" if change.is_from_a_hint else move.action
            told.append({"version": change.position, "seat": move.seat, "do": do, "squares": move.squares})
            squares_left -= len(move.squares)
    return {"writers": writers_of(moves), "moves": told[::-1]}
