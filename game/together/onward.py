"""Taking a party to its next puzzle. The first to ask chooses it, and the others' pages follow."""

from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from game.models import Entry, Game, Party, Player, Seat
from game.players import dates, identity, pupils
from game.sets.visits import Visit
from game.starting.games import NoPuzzle, open_game, start_game
from game.stock import inventory
from game.stock.forms import USUAL, choice_like, shelf_of, usual_choice
from game.together import seating


class LeftBehind(Exception):
    """The player can't follow the others. It says why."""


@require_POST
def go_on(request: HttpRequest, key: str) -> HttpResponse:
    if not (game := identity.game_of(request, key)):
        raise Http404
    if not game.finished:
        return redirect(game)
    today, member = dates.today_of(request), game.member_id or pupils.member_at(request)
    try:
        return open_game(request, lambda player: _next_game(game, today, member))
    except LeftBehind as why:
        messages.warning(request, str(why))
    except NoPuzzle:
        messages.warning(
            request, gettext("That shelf is empty just now. Try another, or come back in a minute.")
        )
    return redirect("play")


def _next_game(last: Game, today: date, member: int) -> Game:
    is_out = LeftBehind(
        gettext("You are no longer with them. Choose a puzzle of your own, or ask for their link.")
    )
    seats = seating.seats_locked(last.seat.party) if last.seat else []
    if not (own := next((seat for seat in seats if seat.game_id == last.pk), None)):
        raise is_out
    Seat.objects.filter(pk=own.pk).update(has_gone_on=True)
    later = own.party.next
    while later and later.next:
        later = later.next
    if not later:
        return _lead(own, seats, member)
    there = seating.seats_locked(later)
    if mine := next((seat.game for seat in there if seat.game.player_id == last.player_id), None):
        return mine
    if own.has_gone_on or not there:  # One who has been there and is not now has left, or was removed.
        raise is_out
    if there[0].game.finished:
        raise LeftBehind(gettext("The others are between puzzles. Try again once they have begun the next."))
    if len(there) >= Party.MOST_SEATS:
        raise LeftBehind(gettext("This game is full: it takes eight people."))
    return seating.follow(own, there, today, member)


def _deal(player: Player, last: Game) -> Game:
    choice = choice_like(last.puzzle)
    shelf = shelf_of(usual_choice(player) if choice is USUAL else choice)
    return start_game(player, inventory.take(shelf, player))


def _lead(own: Seat, seats: list[Seat], member: int) -> Game:
    """Begin the next of the party's set, or else another like the last. The link goes along."""
    player = own.game.player
    if entry := _next_in_set(seats):
        place = seating.entry_for(player, entry, member)
        game = start_game(player, entry.puzzle, publication=entry.publication, **place)
    else:
        game = _deal(player, own.game)
    party = seating.found_party(game, like=own).party
    Party.objects.filter(pk=own.party_id).update(next=party, token=None)
    Party.objects.filter(pk=party.pk).update(token=own.party.token, entry=entry)
    return game


def _next_in_set(seats: list[Seat]) -> Entry | None:
    """As the first player who has the set would go on."""
    for game in (seat.game for seat in seats):
        if game.entry and game.entry.puzzle_set.is_open_to(game.player):
            visit = Visit.of(game.entry.puzzle_set, game.player, game.member_id or 0)
            if not visit.must_join:
                return visit.next_after(game.entry.number)
    return None
