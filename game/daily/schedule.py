"""Which puzzle a date gets."""

from calendar import SATURDAY
from datetime import date

from django.db.models import Count

from game.models import Daily, StoredPuzzle
from game.themes import THEMES
from game.transactions import if_writable, write_transaction
from solver.engine.techniques import Difficulty

FIRST_DAY = date(2026, 1, 1)

_BIGGEST_ROOMS = (5, 6, 7)
_WEEK = (
    (6, Difficulty.EASY),
    (8, Difficulty.EASY),
    (8, Difficulty.MEDIUM),
    (10, Difficulty.MEDIUM),
    (8, Difficulty.HARD),
    (10, Difficulty.HARD),
    (10, Difficulty.EXPERT),
)


def kind_for(day: date) -> tuple[int, Difficulty]:
    """The side of the grid and the difficulty, from Monday to Sunday."""
    return _WEEK[day.weekday()]


def theme_for(day: date) -> str:
    """The key of a Saturday's theme, and for other days nothing."""
    return list(THEMES)[(day - FIRST_DAY).days // 7 % len(THEMES)] if day.weekday() == SATURDAY else ""


def name_for(day: date) -> str:
    """The name of a day's puzzle, if it has one. A day that was fixed without a theme stays so."""
    settled = StoredPuzzle.objects.filter(dailies__day=day).first() if theme_for(day) else None
    return settled.name if settled else str(THEMES[key].name) if (key := theme_for(day)) else ""


def puzzle_for(day: date) -> StoredPuzzle | None:
    """A day's puzzle. The first call settles it, with one that nobody has met if there is one.

    None if the shelves are empty, or the choice can't be saved.
    """
    if settled := Daily.objects.filter(day=day).select_related("puzzle").first():
        return settled.puzzle
    side, difficulty = kind_for(day)
    stock = StoredPuzzle.objects.stock().annotate(uses=Count("dailies"))
    stock = stock.order_by("uses", "superseded", "handed_out", "-id")
    alike = stock.filter(width=side, height=side, difficulty=difficulty)
    themed = alike.filter(theme=theme).first() if (theme := theme_for(day)) else None
    choice = themed or alike.filter(biggest_room__in=_BIGGEST_ROOMS, theme="").first()
    with if_writable(), write_transaction():
        return choice and Daily.objects.get_or_create(day=day, defaults={"puzzle": choice})[0].puzzle
    return None
