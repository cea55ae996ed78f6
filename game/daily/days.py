"""Days as a calendar shows them."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from game.daily.schedule import FIRST_DAY
from game.models import Game, Player


class Day(NamedTuple):
    date: date
    is_open: bool
    game: Game | None


def days_of(player: Player | None, dates: Sequence[date], today: date) -> list[Day]:
    games = player.games.by_day(dates[0], dates[-1]) if player else {}
    return [Day(day, FIRST_DAY <= day <= today, games.get(day)) for day in dates]
