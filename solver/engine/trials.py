"""Whether a mended puzzle has one solution, weighted by how hard that is to show."""

from solver.engine.deadline import Deadline
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Puzzle
from solver.engine.rounds import deduce
from solver.engine.search import Search
from solver.engine.techniques import Difficulty, ladder_up_to

# Few books ask for more than singles, so a mend that leaves a harder puzzle is less likely.
BY_SINGLES, BY_RIPPLES, BY_SEARCH = 1.0, 0.1, 0.03
_LADDERS = ((), BY_SINGLES), (ladder_up_to(Difficulty.HARD), BY_RIPPLES)


def weight_by_deduction(puzzle: Puzzle, deadline: Deadline) -> float | None:
    """A puzzle's weight: 0 if it has no solution, and None if it would take a search to tell."""
    return _deduced(Position(Layout(puzzle), deadline))


def weight_by_search(puzzle: Puzzle, deadline: Deadline) -> float:
    """A puzzle's weight, which is 0 unless it has one solution."""
    position = Position(Layout(puzzle), deadline)
    if (weight := _deduced(position)) is not None:
        return weight
    open_squares = position.layout.squares(position.open)
    with Search(position) as search:
        solution = search.solution()
        is_unique = solution and not search.is_possible([search.differing(solution, open_squares)])
    return BY_SEARCH if is_unique else 0


def _deduced(position: Position) -> float | None:
    position.deadline.check()
    if not position.fill(position.layout.puzzle.givens):
        return 0
    for ladder, weight in _LADDERS:
        if not deduce(position, ladder):
            return 0
        if not position.open:
            return weight
    return None
