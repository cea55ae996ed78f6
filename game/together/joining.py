"""The page that a party's link opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from game.http import require_page
from game.models import Game, Party, Player, Seat
from game.players import dates, identity, pupils
from game.starting.games import open_game
from game.together import seating
from game.together.forms import NicknameForm
from solver.board.model import Board


class NoSeat(Exception):
    """The party had none to give, and nothing was stored."""


@require_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    form = NicknameForm(request.POST if request.method == "POST" else None)

    def own_or_new(player: Player) -> Game:
        party = Party.objects.filter(token=token).first()
        seats = seating.seats_locked(party) if party else []
        if own := _own_game(seats, player):
            return own
        is_open = seats and seats[0].party.token == token and not seats[0].game.finished
        if not (is_open and len(seats) < Party.MOST_SEATS and form.is_free_among(seats)):
            raise NoSeat
        today, member = dates.today_of(request), pupils.member_at(request)
        return seating.take_seat(seats, player, today, member, nickname=form.cleaned_data["nickname"])

    try:
        response = open_game(request, own_or_new) if form.is_valid() else _page(request, token, form)
    except NoSeat:
        response = _page(request, token, form)
    response["X-Robots-Tag"] = "noindex"
    return response


def _own_game(seats: list[Seat], player: Player | None) -> Game | None:
    return next((seat.game for seat in seats if player and seat.game.player_id == player.pk), None)


def _last_nickname(player: Player, member: int) -> str:
    """On a class's tablet, that of the pupil who has it."""
    last = player.memberships.filter(pk=member).first() or Seat.objects.filter(game__player=player).last()
    return last.nickname if last else ""


def _page(request: HttpRequest, token: str, form: NicknameForm) -> HttpResponse:
    seats = list(Seat.objects.filter(party__token=token).select_related("game__puzzle"))
    if not seats:
        message = gettext("Its host may have stopped it, or it may be mistyped. Ask for a new one.")
        problem = {"status": 404, "title": gettext("This link leads to no game"), "message": message}
        return render(request, "problem.html", problem, status=404)
    if own := _own_game(seats, player := identity.player_of(request)):
        return redirect(own)
    stored = seats[0].game.puzzle
    if player:
        form.initial["nickname"] = _last_nickname(player, pupils.member_at(request))
    context = {
        "day": next((seat.game.day for seat in seats if seat.game.day), None),
        "has_begun": player and player.games.filter(puzzle=stored, finished=None, version__gt=0).exists(),
        "seats": seats,
        "stored": stored,
        "board": Board(stored.parsed, gettext("The puzzle, {kind}").format(kind=stored)),
        "form": form,
        "is_solved": seats[0].game.finished,
        "is_full": len(seats) >= Party.MOST_SEATS,
    }
    return render(request, "together/join.html", context)
