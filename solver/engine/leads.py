"""Where in a broken puzzle a single slip can lie, so that edits elsewhere need no trial."""

from typing import NamedTuple

from solver.engine.deadline import Deadline
from solver.engine.layout import Layout
from solver.engine.position import Position
from solver.engine.puzzle import Puzzle
from solver.engine.search import Search
from solver.engine.verdicts import Result, Verdict


class Lead(NamedTuple):
    """A mend must change one of these squares' numbers, or one of these rooms."""

    squares: frozenset[int]
    rooms: frozenset[int]


def find_leads(puzzle: Puzzle, result: Result, deadline: Deadline) -> list[Lead]:
    """The leads of a broken puzzle. A mend must follow them all."""
    if result.verdict is Verdict.MULTIPLE:
        # A slip can change the whole solution, and so leave squares undecided far from itself.
        givens = (square for square in puzzle.squares if puzzle.givens[square])
        return [Lead(frozenset([*result.undecided, *givens]), frozenset(range(len(puzzle.rooms))))]
    too_big = [s for s in puzzle.squares if puzzle.givens[s] > len(puzzle.room_at(s))]
    if too_big:
        return [Lead(frozenset([square]), frozenset([puzzle.room_of[square]])) for square in too_big]
    return _conflicts(puzzle, deadline)


def _conflicts(puzzle: Puzzle, deadline: Deadline) -> list[Lead]:
    """One conflict, and then another for each of its parts that the puzzle is impossible without."""
    with Search(Position(Layout(puzzle), deadline), optional_rooms=True) as search:
        switches = search.room_switches
        givens = {s: search.variable(s, number) for s, number in enumerate(puzzle.givens) if number}

        def conflict_without(squares: tuple[int, ...] = (), room: int | None = None) -> list[Lead]:
            kept = [variable for square, variable in givens.items() if square not in squares]
            if search.is_possible([*kept, *(switch for r, switch in enumerate(switches) if r != room)]):
                return []
            core = search.core()
            blamed = frozenset(square for square, variable in givens.items() if variable in core)
            rooms = {r for r, switch in enumerate(switches) if switch in core}
            return [Lead(blamed, frozenset(rooms | {puzzle.room_of[square] for square in blamed}))]

        leads = conflict_without()
        for square in sorted(leads[0].squares):
            if all(square in lead.squares for lead in leads):
                leads += conflict_without((square,))
        for room in sorted(leads[0].rooms):
            if all(room in lead.rooms for lead in leads):
                leads += conflict_without(puzzle.rooms[room], room)
    return leads
