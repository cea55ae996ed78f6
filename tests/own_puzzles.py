"""Our own puzzles, from the starter stock, for tests that need no database."""

from functools import cache

from game.stock.inventory import STARTER_STOCK
from solver.formats import parse

parsed = cache(parse)


@cache
def starter_puzzles(difficulty, sizes):
    rows = [line.split("\t") for line in STARTER_STOCK.read_text().splitlines()]
    puzzles = [parsed(row[0]) for row in rows if row[2] == difficulty]
    found = [puzzle for puzzle in puzzles if puzzle.width in sizes]
    assert found, "A test that loops over these would check nothing."
    return found
