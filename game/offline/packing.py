"""Choosing the games that a device should hold."""

from datetime import date, timedelta
from typing import NamedTuple

from django.urls import reverse

from game.daily import schedule
from game.models import Game, Player
from game.play import spares
from game.stock import inventory
from game.stock.forms import shelf_of, usual_choice
from game.transactions import in_turn

MOST_GAMES = 12
NEW_PUZZLES = 3
DAYS = 3
"""Today's daily puzzle and the next two."""


class Packed(NamedTuple):
    game: Game
    source: str
    """Where its page is fetched from."""


def pack(player: Player, device_digest: str, today: date) -> list[Packed]:
    """The player's own games, and then the spares."""
    days = [today + timedelta(days=count) for count in range(DAYS)]
    dailies = player.games.by_day(days[0], days[-1])
    own = dict.fromkeys([*player.games.unfinished()[:MOST_GAMES], *dailies.values()])
    # First, so that no new puzzle turns out to be one of them.
    unplayed = [(schedule.puzzle_for(day), day) for day in days if day not in dailies]
    new = inventory.unseen(shelf_of(usual_choice(player)), player, NEW_PUZZLES)
    if not all(stored.handed_out for stored in new):
        with in_turn():
            inventory.hand_out(*new)
    ready = [spares.spare(player, stored, day) for stored, day in unplayed if stored]
    ready += [spares.spare(player, stored) for stored in new]
    return [Packed(game, game.get_absolute_url()) for game in own] + [
        Packed(game, reverse("spare", args=[spares.ticket_for(game, device_digest)])) for game in ready
    ]
