"""The slips in copying that would explain why a puzzle has not one solution, likeliest first."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from solver.engine.cuts import Wall, walls_between
from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.layout import Layout
from solver.engine.leads import find_leads
from solver.engine.mends import Mend, Slip, possible_mends
from solver.engine.odds import Odds
from solver.engine.position import Position
from solver.engine.puzzle import Puzzle
from solver.engine.rounds import deduce
from solver.engine.search import Search
from solver.engine.techniques import Difficulty, ladder_up_to
from solver.engine.verdicts import Result, Verdict

MOST_SUSPECTS = 5
_SQUARES_TO_DEDUCE = 200_000
_SQUARES_TO_SEARCH = 10_000
"""Mends are tried until their puzzles come to this many squares, so a bigger puzzle gets fewer trials."""
_MOST_GIVENS_SHORT = 8
"""A puzzle that is further than this from one solution is unfinished, and has no single slip."""

# Few books ask for more than singles, so a mend that leaves a harder puzzle is less likely.
_BY_SINGLES, _BY_RIPPLES, _BY_SEARCH = 1.0, 0.1, 0.03
_LADDERS = ((), _BY_SINGLES), (ladder_up_to(Difficulty.HARD), _BY_RIPPLES)


@dataclass(frozen=True)
class Suspect:
    kind: Slip
    squares: tuple[int, ...]
    """The place to check against the book. A given or a square that would move comes first."""
    mended: Puzzle | None
    """The puzzle with this slip put right, which has one solution. None where only the book can say."""
    asks_number_at: int | None = None
    """Without `mended`: the square whose printed number must be looked up."""
    walls: tuple[Wall, ...] = ()
    """Where the mend adds or removes a wall."""


class Suspects(NamedTuple):
    best_first: tuple[Suspect, ...] = ()
    is_complete: bool = True
    """False if time ran out, so that a likelier one may be missing."""


class _Success(NamedTuple):
    mend: Mend
    odds: float
    puzzles: list[Puzzle]
    """Those of its outcomes that have one solution."""


class _NeedsSearch(Exception):
    pass


def find_suspects(puzzle: Puzzle, result: Result, deadline: Deadline) -> Suspects:
    if result.verdict not in (Verdict.NONE, Verdict.MULTIPLE):
        return Suspects()
    if len(result.suggested_givens) > _MOST_GIVENS_SHORT:
        return Suspects()
    found: list[_Success] = []
    is_complete = True
    try:
        for success in _successes(puzzle, result, deadline):
            found.append(success)  # noqa: PERF402 (what comes before the time runs out is kept)
    except OutOfTime:
        is_complete = False
    return Suspects(tuple(_suspect(puzzle, success) for success in _short_list(found)), is_complete)


def _successes(puzzle: Puzzle, result: Result, deadline: Deadline) -> Iterator[_Success]:
    """First the mends that deduction settles, since one search can take all the time that there is."""
    odds, size = Odds(puzzle), len(puzzle.givens)
    mends = possible_mends(puzzle, find_leads(puzzle, result, deadline), deadline)
    untried = nlargest(_SQUARES_TO_DEDUCE // size, mends, key=odds.of)
    for may_search in False, True:
        unsettled = []
        for mend in untried:
            try:
                weights = {each: _weight(each, deadline, may_search) for each in mend.outcomes(puzzle)}
            except _NeedsSearch:
                unsettled.append(mend)
                continue
            if sound := [outcome for outcome, weight in weights.items() if weight]:
                yield _Success(mend, odds.of(mend) * sum(weights.values()), sound)
        untried = unsettled[: _SQUARES_TO_SEARCH // size]


def _weight(puzzle: Puzzle, deadline: Deadline, may_search: bool) -> float:
    """0 unless the puzzle has one solution."""
    deadline.check()
    position = Position(Layout(puzzle), deadline)
    if not position.fill(puzzle.givens):
        return 0
    for ladder, weight in _LADDERS:
        if not deduce(position, ladder):
            return 0
        if not position.open:
            return weight
    if not may_search:
        raise _NeedsSearch
    open_squares = position.layout.squares(position.open)
    with Search(position) as search:
        solution = search.solution()
        is_unique = solution and not search.is_possible([search.differing(solution, open_squares)])
    return _BY_SEARCH if is_unique else 0


def _short_list(found: list[_Success]) -> list[_Success]:
    places: dict[frozenset[int], _Success] = {}
    for success in sorted(found, key=lambda success: -success.odds):
        places.setdefault(frozenset(success.mend.squares), success)
    return list(places.values())[:MOST_SUSPECTS]


def _suspect(puzzle: Puzzle, success: _Success) -> Suspect:
    mend, mended = success.mend, success.puzzles[0]
    if mend.slip is Slip.MISSING_GIVEN or len(success.puzzles) > 1:
        return Suspect(mend.slip, mend.squares, None, mend.squares[0])
    near = {other for square in mend.room for other in puzzle.room_at(square)}
    walls = {
        (a, b)
        for a, b in walls_between(puzzle, near, near)
        if (puzzle.room_of[a] == puzzle.room_of[b]) != (mended.room_of[a] == mended.room_of[b])
    }
    return Suspect(mend.slip, mend.squares, mended, walls=tuple(sorted(walls)))
