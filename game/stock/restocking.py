"""How full the shelves should be, and which one to fill next."""

from collections.abc import Mapping

from game.stock.inventory import Count
from solver.generator.shelves import SHELVES, Shelf

FRESH_GOAL = 10
"""Puzzles on each shelf that nobody has been handed yet."""
TOTAL_GOAL = 60
"""Enough for the largest booklet."""
CAP = 1000
"""No shelf is topped up past this, however fast its puzzles go."""


def shortfall(count: Count) -> int:
    """How many puzzles a shelf needs to reach both goals."""
    wanted = max(FRESH_GOAL - count.fresh, TOTAL_GOAL - count.total)
    return max(0, min(wanted, CAP - count.total))


def neediest_shelf(counts: Mapping[Shelf, Count]) -> Shelf | None:
    """The shelf to stock next: one in use, then by fewest fresh puzzles, then the shortest."""

    def urgency(shelf: Shelf) -> tuple[bool, int, int]:
        total, fresh = counts[shelf]
        return 0 < fresh == total, min(fresh, FRESH_GOAL), total

    return min((shelf for shelf in SHELVES if shortfall(counts[shelf])), key=urgency, default=None)
