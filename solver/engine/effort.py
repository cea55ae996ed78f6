"""How much searching a puzzle takes, on one scale for all sizes. docs/techniques.md has the method."""

from math import log

from solver.engine.deadline import Deadline
from solver.engine.layout import Layout, bits
from solver.engine.position import Position
from solver.engine.puzzle import Puzzle
from solver.engine.rounds import Removals, rounds
from solver.engine.techniques import Difficulty, ladder_up_to

LEAST, MOST = 1.0, 10.0
_LEAST_WORK, _POINT = 25, 1.7
"""The work at the bottom of the scale, and how many times as much each point above it is."""
_ONLY_PLACE, _SQUARE_PASSED, _WEIGHT, _PAST_EXPERT = 1.5, 0.3, 0.5, 4
"""In units of work: one is a look at a square of the room that a number is in."""
_LADDER = ladder_up_to(Difficulty.EXPERT)


def effort_of(puzzle: Puzzle, deadline: Deadline | None = None) -> float:
    """From 1 to 10, in tenths, for a puzzle that has exactly one solution."""
    points = LEAST + log(max(_work(puzzle, deadline) / _LEAST_WORK, 1), _POINT)
    return min(round(points, 1), MOST)


def _work(puzzle: Puzzle, deadline: Deadline | None) -> float:
    position = Position(Layout(puzzle), deadline)
    position.fill(puzzle.givens)
    work = 0.0

    def easiest_to_see(position: Position, singles: list[int]) -> list[int]:
        """All that cost least, so that no choice is made."""
        nonlocal work
        position.deadline.check()
        costs = _costs(position, singles)
        least = min(costs.values())
        chosen = [bit for bit, cost in costs.items() if cost == least]
        work += least * len(chosen) + (_scan(position, len(costs)) if least else 0)
        return [mask & sum(1 << bit for bit in chosen) for mask in singles]

    for found in rounds(position, _LADDER, easiest_to_see):
        if isinstance(found, Removals):
            work += _WEIGHT * found.technique.weight + _scan(position, 1)
    return work + _PAST_EXPERT * position.open.bit_count()


def _scan(position: Position, ways_on: int) -> float:
    """The fewer ways on there are, the more empty squares are passed before one is met."""
    return _SQUARE_PASSED * position.open.bit_count() / ways_on


def _costs(position: Position, singles: list[int]) -> dict[int, float]:
    """By bit. A single is hidden among the other empty squares of its room."""
    room_mask, last_candidates = position.layout.room_mask, position.last_candidates()
    return {
        bit: ((position.open & room_mask[bit]).bit_count() - 1)
        * (1 if last_candidates >> bit & 1 else _ONLY_PLACE)
        for mask in singles
        for bit in bits(mask)
    }
