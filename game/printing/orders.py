"""What a visitor has asked for. It travels signed in an address, so the server keeps nothing of it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from random import Random, getrandbits
from typing import Any, NamedTuple
from urllib.parse import urlencode

from game.models import StoredPuzzle
from game.printing.climb import climb_to
from game.stock import inventory
from game.stock.forms import shelf_of
from solver.generator.puzzles import Generated, GenerationError, generate
from solver.generator.shelves import Shelf
from solver.workers.long_jobs import do_a_slice


class Order(NamedTuple):
    """A booklet whose puzzles are not chosen yet."""

    name: str
    """Seeds the choice of puzzles, so that every arrival of one press gets the same ones."""
    options: dict[str, Any]
    """For `make_pdf`."""
    choice: dict[str, Any]
    length: int
    climbs: bool
    had: Sequence[int] = ()
    """Puzzles that are not to come again."""

    @property
    def form_query(self) -> str:
        """The query that brings the form back as it was filled in."""
        return urlencode(self.options | self.choice | {"count": self.length, "climb": self.climbs})


class Booklet(NamedTuple):
    name: str
    options: dict[str, Any]
    puzzle_ids: list[int]
    form_query: str = ""


def gather(order: Order) -> tuple[list[StoredPuzzle], Counter[Shelf]]:
    """What the shelves have for an order, by effort, and what they lack."""
    top = shelf_of(order.choice)
    wanted = Counter(climb_to(top, order.length) if order.climbs else [top] * order.length)
    puzzles = [
        stored
        for shelf, count in wanted.items()
        for stored in inventory.pick(shelf, count, Random(f"{order.name} {shelf}"), order.had)
    ]
    return inventory.lightest_first(puzzles), wanted - Counter(stored.shelf for stored in puzzles)


def make_more(order: Order) -> None:
    """Make and stock a few of the puzzles that the shelves lack, or perhaps none."""
    _, missing = gather(order)
    with suppress(GenerationError):
        do_a_slice(list(missing.elements()), _make, lambda m: inventory.store(m.puzzle, m.solution, m.grade))


def _make(shelf: Shelf) -> Generated:
    return generate(shelf, getrandbits(64))
