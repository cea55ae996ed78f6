"""How many days in a row a player has solved the daily puzzle."""

from collections.abc import Collection
from datetime import date, timedelta

from game.models import Player


def streak_of(player: Player, today: date) -> int:
    return streak(days_solved(player), today)


def days_solved(player: Player) -> set[date]:
    """The days that count for a streak. Catching up on a past day doesn't mend one."""
    solved = player.games.filter(started_on_the_day=True, finished__isnull=False)
    return {day for day in solved.values_list("day", flat=True) if day}


def streak(days: Collection[date], today: date) -> int:
    """Days in a row up to today. It is not broken while today's puzzle is still to do."""
    last = today if today in days else today - timedelta(days=1)
    length = 0
    while last - timedelta(days=length) in days:
        length += 1
    return length
