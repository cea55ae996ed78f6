"""The slips in copying that would explain why a puzzle has not one solution, likeliest first."""

from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from solver.engine.cuts import walls_between
from solver.engine.deadline import Deadline, OutOfTime
from solver.engine.leads import find_leads
from solver.engine.mends import Mend, Slip, possible_mends
from solver.engine.odds import Odds
from solver.engine.puzzle import Puzzle, Wall
from solver.engine.trials import BY_SEARCH, BY_SINGLES, weight_by_deduction, weight_by_search
from solver.engine.verdicts import Result

MOST_SUSPECTS = 5
_LONGEST_ODDS = 100
"""A suspect that is this many times less likely than the first is not worth a look in the book."""
_SQUARES_TO_DEDUCE = 200_000
_SQUARES_TO_SEARCH = 10_000
"""Mends are tried until their puzzles come to this many squares, so a bigger puzzle gets fewer trials."""
_MOST_GIVENS_SHORT = 20
"""A puzzle that is further than this from one solution is unfinished, and has no single slip."""


@dataclass(frozen=True)
class Suspect:
    kind: Slip
    squares: tuple[int, ...]
    """The place to check against the book. A given or a square that would move comes first."""
    mended: Puzzle | None
    """The puzzle with this slip put right, which has one solution. None where only the book can say."""
    asks_number_at: int | None = None
    """The square to look up in the book, where more than one thing there would leave one solution."""
    walls: tuple[Wall, ...] = ()
    """Where the mend adds or removes a wall."""


class Suspects(NamedTuple):
    best_first: tuple[Suspect, ...] = ()
    is_complete: bool = True
    """False if time ran out, so that a likelier one may be missing."""


def find_suspects(puzzle: Puzzle, result: Result, deadline: Deadline) -> Suspects:
    if not result.is_broken or len(result.suggested_givens) > _MOST_GIVENS_SHORT:
        return Suspects()
    found = _ShortList()
    try:
        _try_mends(puzzle, result, deadline, found)
    except OutOfTime:
        return Suspects(found.suspects(), is_complete=False)
    return Suspects(found.suspects())


class _ShortList:
    def __init__(self) -> None:
        self._entries: list[tuple[float, Suspect]] = []

    def add(self, odds: float, suspect: Suspect) -> None:
        places: dict[frozenset[int], tuple[float, Suspect]] = {}
        for entry in sorted([*self._entries, (odds, suspect)], key=lambda entry: -entry[0]):
            places.setdefault(frozenset(entry[1].squares), entry)
        best = list(places.values())[:MOST_SUSPECTS]
        self._entries = [entry for entry in best if entry[0] * _LONGEST_ODDS > best[0][0]]

    def has_room_for(self, odds: float) -> bool:
        if len(self._entries) == MOST_SUSPECTS:
            return odds > self._entries[-1][0]
        return not self._entries or odds * _LONGEST_ODDS > self._entries[0][0]

    def suspects(self) -> tuple[Suspect, ...]:
        return tuple(suspect for _, suspect in self._entries)


def _try_mends(puzzle: Puzzle, result: Result, deadline: Deadline, found: _ShortList) -> None:
    """Add each mend that works to `found`. Deduction goes first, since one search can take all the time."""
    odds, size = Odds(puzzle, result.undecided), len(puzzle.givens)
    mends = possible_mends(puzzle, find_leads(puzzle, result, deadline), deadline)

    def keep(mend: Mend, weights: dict[Puzzle, float]) -> None:
        if sound := [outcome for outcome, weight in weights.items() if weight]:
            found.add(odds.of(mend) * sum(weights.values()), _suspect(puzzle, mend, sound, deadline))

    def could_be_listed(mend: Mend, weight: float) -> bool:
        return found.has_room_for(odds.of(mend) * weight * mend.most_outcomes(puzzle))

    unsettled = []
    for mend in nlargest(_SQUARES_TO_DEDUCE // size, mends, key=odds.of):
        if not could_be_listed(mend, BY_SINGLES):
            continue
        weights = {each: weight_by_deduction(each, deadline) for each in mend.outcomes(puzzle)}
        if any(weights.values()):
            keep(mend, _settled(mend, weights, deadline))
        elif None in weights.values():
            unsettled.append(mend)
    for mend in unsettled[: _SQUARES_TO_SEARCH // size]:
        if could_be_listed(mend, BY_SEARCH):
            keep(mend, {each: weight_by_search(each, deadline) for each in mend.outcomes(puzzle)})


def _settled(mend: Mend, weights: dict[Puzzle, float | None], deadline: Deadline) -> dict[Puzzle, float]:
    """The weights with none left open. A wrong given's number is named only if no other would do."""
    if mend.slip is Slip.WRONG_GIVEN:
        return {each: weight_by_search(each, deadline) for each in weights}
    return {each: weight or 0 for each, weight in weights.items()}


def _suspect(puzzle: Puzzle, mend: Mend, sound: list[Puzzle], deadline: Deadline) -> Suspect:
    if mend.slip is Slip.MISSING_GIVEN or len(sound) > 1:
        return Suspect(mend.slip, mend.squares, None, asks_number_at=mend.squares[0])
    (mended,) = sound
    if mend.slip in (Slip.WRONG_GIVEN, Slip.EXTRA_GIVEN):
        (emptied,) = Mend(Slip.EXTRA_GIVEN, mend.squares).outcomes(puzzle)
        if emptied == mended or weight_by_search(emptied, deadline):  # The book may have its number, or none.
            return Suspect(mend.slip, mend.squares, mended, asks_number_at=mend.squares[0])
    near = {other for square in mend.room for other in puzzle.room_at(square)}
    walls = {
        (a, b)
        for a, b in walls_between(puzzle, near, near)
        if (puzzle.room_of[a] == puzzle.room_of[b]) != (mended.room_of[a] == mended.room_of[b])
    }
    return Suspect(mend.slip, mend.squares, mended, walls=tuple(sorted(walls)))
