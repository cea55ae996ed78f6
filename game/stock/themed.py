"""The themed puzzles, which are kept for their days and are on no shelf."""

from pathlib import Path

from game.models import StoredPuzzle
from game.themes import THEMES
from solver.engine.techniques import Difficulty
from solver.formats.sketches import read_givens, read_rooms
from solver.generator.symmetry import Symmetry
from solver.generator.wishes import Wishes

THEMED_STOCK = Path(__file__).with_name("themed_stock.tsv")
_BIGGEST_ROOM = 6


def wishes_for(key: str) -> Wishes:
    theme = THEMES[key]
    sketch = (read_rooms if theme.rooms else read_givens)((theme.rooms or theme.givens).replace(" ", "\n"))
    return Wishes(sketch, Difficulty.HARD, _BIGGEST_ROOM, Symmetry.HALF_TURN if theme.rooms else None)


def spent_theme() -> str | None:
    """One that has no puzzle left for its next day."""
    waiting = set(StoredPuzzle.objects.exclude(theme="").filter(dailies=None).values_list("theme", flat=True))
    return next((key for key in THEMES if key not in waiting), None)
