"""Puzzles for the solver's Sample button."""

import random
from collections.abc import Iterator

from game.stock import inventory
from solver.generator.shelves import SHELVES
from solver.views.host import Sample

_SHELVES = [shelf for shelf in SHELVES if shelf.width <= 10]


def samples() -> Iterator[Sample]:
    """One from each small shelf, at random."""
    rng = random.Random()
    for shelf in rng.sample(_SHELVES, len(_SHELVES)):
        for stored in inventory.pick(shelf, 1, rng):
            yield Sample(stored.parsed, str(stored))
