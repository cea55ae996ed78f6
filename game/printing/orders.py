"""What a visitor has asked for. It travels signed in an address, so the server keeps nothing of it."""

from collections import Counter
from datetime import timedelta
from random import Random
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from django.core import signing

from game.models import StoredPuzzle
from game.printing.climb import climb_to
from game.stock import inventory
from game.stock.forms import shelf_of
from game.transactions import if_writable, write_transaction
from solver.generator.shelves import Shelf

_LIFE = timedelta(days=1)


class Order(NamedTuple):
    """A booklet whose puzzles are not chosen yet."""

    name: str
    """The same for every arrival of one press, which therefore gets the same puzzles."""
    options: dict[str, Any]
    """For `make_pdf`."""
    choice: dict[str, Any]
    length: int
    climbs: bool

    @property
    def form_query(self) -> str:
        """Brings the form back as it was filled in."""
        return urlencode(self.options | self.choice | {"count": self.length, "climb": self.climbs})


class Booklet(NamedTuple):
    name: str
    options: dict[str, Any]
    puzzle_ids: list[int]
    form_query: str = ""


class Gathered(NamedTuple):
    puzzles: list[StoredPuzzle]
    missing: Counter[Shelf]


Sealed = TypeVar("Sealed", Order, Booklet)


class Expired(Exception):
    """The address is too old, or is not one that we gave."""


def seal(contents: Order | Booklet) -> str:
    return signing.dumps(contents, salt=type(contents).__name__, compress=True)


def unseal(kind: type[Sealed], token: str) -> Sealed:
    try:
        return kind(*signing.loads(token, salt=kind.__name__, max_age=_LIFE))
    except signing.BadSignature:
        raise Expired from None


def gather(order: Order) -> Gathered:
    """What the shelves have for an order, easiest first. Handing it out also calls the stocker to them."""
    top = shelf_of(order.choice)
    wanted = Counter(climb_to(top, order.length) if order.climbs else [top] * order.length)
    puzzles = [
        stored
        for shelf, count in wanted.items()
        for stored in inventory.pick(shelf, count, Random(f"{order.name} {shelf}"))
    ]
    if not all(stored.handed_out for stored in puzzles):
        with if_writable(), write_transaction():
            inventory.hand_out(*puzzles)
    return Gathered(puzzles, wanted - Counter(stored.shelf for stored in puzzles))
