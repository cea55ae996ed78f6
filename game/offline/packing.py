"""Choosing the games that a device should hold."""

import json
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from django.urls import reverse
from django.utils.crypto import salted_hmac

from game.daily import schedule
from game.models import Entry, Game, Member, Player, StoredPuzzle
from game.players.streaks import days_solved
from game.players.times import times_by_shelf
from game.sets.visits import Visit
from game.stock import inventory
from game.stock.forms import shelf_of, usual_choice
from game.transactions import if_writable, write_transaction
from solver.generator.shelves import SHELVES

MOST_GAMES = 12
NEW_PUZZLES = 3
DAYS = 3
"""Today's daily puzzle and the next two."""


class Packed(NamedTuple):
    game: Game
    source: str
    """Where its page is fetched from."""


def pack(player: Player, today: date, kept_set: Visit | None) -> list[Packed]:
    """The player's own games, and then those that it could begin, which are not stored."""
    days = [today + timedelta(days=count) for count in range(DAYS)]
    dailies = player.games.by_day(days[0], days[-1])
    in_the_set = (
        [(entry, game) for entry, game in kept_set.progress if entry.puzzle.solution] if kept_set else []
    )
    begun = [game for _, game in in_the_set if game and not game.finished]
    own = dict.fromkeys([*player.games.unfinished()[:MOST_GAMES], *dailies.values(), *begun])
    # First, so that no new puzzle turns out to be one of them.
    unplayed = [(schedule.puzzle_for(day), day) for day in days if day not in dailies]
    new = _new_puzzles(player)
    if not all(stored.handed_out for stored in new):
        with if_writable(), write_transaction():
            inventory.hand_out(*new)
    packed = [Packed(game, game.get_absolute_url()) for game in own]
    packed += [_unbegun(player, stored, day) for stored, day in unplayed if stored]
    member = kept_set.member if kept_set else None
    packed += [
        _unbegun(player, entry.puzzle, entry=entry, member=member) for entry, game in in_the_set if not game
    ]
    return packed + [_unbegun(player, stored) for stored in new]


def _unbegun(
    player: Player,
    stored: StoredPuzzle,
    day: date | None = None,
    entry: Entry | None = None,
    member: Member | None = None,
) -> Packed:
    """A game to begin offline.

    Its key stays the same from one packing to the next, but is never that of a game since removed.
    """
    what = repr((player.pk, player.created, player.removed, stored.pk, day))
    query = f"?set={entry.puzzle_set.key}&member={member.pk if member else 0}" if entry else ""
    key = salted_hmac("spare game", what + query, algorithm="sha256").hexdigest()[:16]
    source = reverse("unbegun_game", args=[key, stored.slug, day] if day else [key, stored.slug])
    return Packed(Game(key=key, puzzle=stored, day=day, entry=entry), source + query)


def standing(player: Player) -> str:
    """What an offline finish needs in order to tell the streak, and the best and usual times."""
    times = {str(row.shelf): [row.best_ms, row.typical_ms] for row in times_by_shelf(player.games.all())}
    return json.dumps({"days": sorted(map(str, days_solved(player))), "times": times})


def _new_puzzles(player: Player) -> list[StoredPuzzle]:
    """Unseen puzzles of the usual shelf, made up from the nearest in biggest room if need be."""
    usual = shelf_of(usual_choice(player))
    alike = [shelf for shelf in SHELVES if replace(shelf, biggest_room=usual.biggest_room) == usual]
    alike.sort(key=lambda shelf: abs(shelf.biggest_room - usual.biggest_room))
    found = (stored for shelf in alike for stored in inventory.unseen(shelf, player, NEW_PUZZLES))
    return list(islice(found, NEW_PUZZLES))
