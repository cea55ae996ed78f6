"""How a number that somebody wrote could have been known from the numbers that were on the board."""

from collections.abc import Sequence
from dataclasses import replace

from solver.engine.deadline import Deadline
from solver.engine.layout import Layout
from solver.engine.patterns import every_ripple
from solver.engine.position import Position, candidates_in
from solver.engine.proofs import RemovalLog
from solver.engine.puzzle import Puzzle
from solver.engine.rounds import Singles, rounds
from solver.engine.step_building import removal_step, ways_to_place
from solver.engine.steps import Step
from solver.engine.techniques import Difficulty, easiest_finding_against, ladder_up_to

SHORT_PROOF = 3
"""The most removals that somebody is taken to have made for one number."""
_LADDER = ladder_up_to(Difficulty.EXPERT)


class Hindsight:
    """Follows a board as it fills. Every grid that it is shown must agree with the solution."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self._layout = Layout(puzzle)
        self._position = Position(self._layout, deadline)
        self._grid = [0] * len(puzzle.givens)

    def look_at(self, grid: Sequence[int]) -> None:
        self._position.deadline.check()
        changed = [square for square, number in enumerate(grid) if number != self._grid[square]]
        if any(self._grid[square] for square in changed):
            self._position = Position(self._layout, self._position.deadline)
            self._position.fill(grid)
        else:
            for square in changed:
                self._position.place(grid[square], 1 << self._layout.bit_of[square])
        self._grid = list(grid)

    def has_singles(self) -> bool:
        return any(self._position.singles() or ())

    def allows(self, square: int, number: int) -> bool:
        return number in self._position.candidates(self._layout.bit_of[square])

    def singles_giving(self, square: int, number: int) -> list[Step]:
        """Each way in which this number is a single."""
        position, bit = self._position, self._layout.bit_of[square]
        if not _is_single(position, number, bit):
            return []
        return list(ways_to_place(position, number, bit))

    def is_a_step_ahead(self, square: int, number: int) -> bool:
        """Whether one more single, or one round of Every ripple, makes this number a single."""
        bit = self._layout.bit_of[square]
        rippled = self._position.copy()
        for finding in every_ripple(self._position):
            rippled.remove(finding.removes)
        if _is_single(rippled, number, bit):
            return True
        ahead = self._position.copy()
        ahead.place_all([mask & self._layout.room_mask[bit] for mask in ahead.singles() or []])
        return _is_single(ahead, number, bit)

    def short_proof(self, square: int, number: int) -> list[Step]:
        """Where no single is left: the removals that give this number, if the easiest way on does."""
        log, bit = RemovalLog(self._position), self._layout.bit_of[square]
        for found in rounds(log.position, _LADDER):
            if isinstance(found, Singles):
                break
            log.record(found.technique, found.findings)
        if not _is_single(log.position, number, bit):
            return []
        proofs = map(log.needed_for, ways_to_place(log.position, number, bit))
        shortest = min(filter(None, proofs), key=len, default=[])
        return shortest if len(shortest) <= SHORT_PROOF else []

    def step_against(self, square: int, number: int) -> Step | None:
        """One step that rules out a candidate: a single in its way, or with no singles left, a removal."""
        position, bit = self._position, self._layout.bit_of[square]
        singles = candidates_in(position.singles() or [])
        if not singles:
            found = easiest_finding_against(position, number, bit)
            return found and replace(removal_step(position, *found), remove=((square, number),))
        peers = self._layout.peers[number][bit]
        in_the_way = [(n, b) for n, b in singles if b == bit or (n == number and peers >> b & 1)]
        in_the_way.sort(key=lambda single: single[1] != bit)
        return next(ways_to_place(position, *in_the_way[0])) if in_the_way else None


def _is_single(position: Position, number: int, bit: int) -> bool:
    return position.is_last_candidate(number, bit) or position.is_only_place(number, bit)
