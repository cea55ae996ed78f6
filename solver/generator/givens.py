"""Which numbers of a solution stay as givens.

They are thinned at random, and then exchanged, an orbit at a time, until the solve meets the standard.
"""

from bisect import insort
from collections.abc import Collection, Sequence
from random import Random

from solver.engine.grading import EASY_PASSES
from solver.engine.layout import Layout, bits
from solver.engine.position import Position
from solver.engine.puzzle import Puzzle
from solver.engine.rounds import deduce
from solver.engine.techniques import Difficulty
from solver.generator.playthrough import Playthrough, follow
from solver.generator.standards import Standard
from solver.generator.symmetry import Orbit

_IDLE_EXCHANGES = 60
"""Exchanges in a row that may bring nothing before other rooms are tried."""
_REPEAT_COST = 0.25
"""The share of an exchange that it costs to come back to givens already tried."""


class Givens:
    """Givens chosen from `solved`, which has them all. The standard's ladder always finishes the puzzle."""

    def __init__(
        self,
        solved: Puzzle,
        orbits: Sequence[Orbit],
        standard: Standard,
        aim: int,
        rng: Random,
        like: "Givens | None" = None,
        kept: Collection[int] = (),
    ) -> None:
        """The `kept` squares are given whatever happens, with their orbits."""
        self.solved, self._standard, self._rng = solved, standard, rng
        self._ladder = standard.ladder
        self._layout = layout = Layout(solved)
        # From here on, an orbit is a mask, and so is a choice of givens.
        masks = [sum(1 << layout.bit_of[square] for square in orbit) for orbit in orbits]
        self._kept = sum(
            mask for mask, orbit in zip(masks, orbits, strict=True) if any(s in kept for s in orbit)
        )
        self._orbits = [mask for mask in masks if not mask & self._kept]
        self._aim = aim and max(1, aim - self._kept.bit_count())
        rng.shuffle(self._orbits)
        dull, chance = self._dull_squares()
        self._shunned = sum(orbit for orbit in self._orbits if orbit & dull and rng.random() < chance)
        self._orbits.sort(key=lambda orbit: not orbit & self._shunned)
        if like:  # Orbits are dropped in order, so its givens stay where they still serve.
            numbers = like.puzzle.givens
            self._orbits.sort(key=lambda orbit: bool(numbers[layout.square_at[orbit.bit_length() - 1]]))
        self._orbit_at = {bit: orbit for orbit in self._orbits for bit in bits(orbit)}
        self._holders = [0] * len(layout.fits)
        for square in solved.squares:
            self._holders[solved.givens[square]] |= 1 << layout.bit_of[square]
        self._gaps: list[int] = []
        """The orbits that failed solves left open, fewest first. Givens that miss one would fail too."""
        self.solves = 1
        """How many times the puzzle has been solved, as a measure of the work done."""
        self._given = self._generous() if standard.shelf.difficulty is Difficulty.EASY else self._thinned()
        self._playthrough = self._follow(self._given)

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle_with(self._given)

    @property
    def shortfall(self) -> float:
        return self._standard.shortfall(self._playthrough)

    @property
    def cost(self) -> tuple[float, float]:
        return self.shortfall, self.excess

    @property
    def excess(self) -> float:
        """The share of the squares that are given beyond the aim."""
        return (self._given.bit_count() - self._aim) / len(self.solved.squares) if self._aim else 0

    def improve(self) -> None:
        """Climb towards the standard, and then towards the aim. Level steps are taken too, to leave a rut."""
        shortfall = self._standard.shortfall
        cost = shortfall(self._playthrough), self._given.bit_count()
        tried = {self._given}
        tries_left: float = _IDLE_EXCHANGES
        while self._orbits and tries_left > 0 and (cost[0] or 0 < self._aim < cost[1]):
            given = self._neighbour()
            tries_left -= _REPEAT_COST if given in tried else 1
            if given in tried:
                continue
            tried.add(given)
            playthrough = self._follow(given)
            if not playthrough.end.open and (new_cost := (shortfall(playthrough), given.bit_count())) <= cost:
                if new_cost[0] < cost[0] or (self._aim and new_cost < cost):
                    tries_left = _IDLE_EXCHANGES
                self._given, self._playthrough, cost = given, playthrough, new_cost

    def _dull_squares(self) -> tuple[int, float]:
        """The squares that setters would rather not give, and the chance that they shun one.

        A given in a one-square room tells nothing. Gentle puzzles on large grids give few 1s of any kind.
        """
        layout, area = self._layout, self._standard.shelf.area
        lone = layout.fits[1] ^ layout.fits[2]
        if not self._aim:
            return lone, 0.5
        if area < 10 * 10:
            return lone, 0.25
        return sum(1 << bit for bit, n in zip(layout.bit_of, self.solved.givens, strict=True) if n == 1), 0.35

    def _neighbour(self) -> int:
        """The givens with an obstacle eased, or with an orbit dropped and the gaps that it leaves plugged."""
        rng = self._rng
        obstacles = self._standard.obstacles(self._playthrough)
        if obstacles and rng.random() < 0.2:
            return self._given | self._any_orbit(rng.choice(obstacles).way_out)
        if not self._given:
            return self._any_orbit(sum(self._orbits))
        dropped = self._any_orbit(self._given)
        given = self._given ^ dropped
        gaps = [gap for gap in self._gaps if not gap & given]
        while gaps:
            choices = gaps[0] & ~dropped or gaps[0]
            for gap in gaps:
                choices = choices & gap or choices
            given |= self._any_orbit(choices & ~self._shunned or choices)
            gaps = [gap for gap in gaps if not gap & given]
        return given

    def _any_orbit(self, squares: int) -> int:
        return self._orbit_at[self._rng.choice(list(bits(squares)))]

    def _note_gap(self, position: Position) -> None:
        insort(self._gaps, sum(orbit for orbit in self._orbits if orbit & position.open), key=int.bit_count)

    def _generous(self) -> int:
        """Drop orbits down to the aim, for as long as plenty of singles stay open."""
        given = sum(self._orbits)
        for orbit in self._orbits:
            if given.bit_count() <= self._aim:
                break
            playthrough = self._follow(given ^ orbit)
            if not playthrough.end.open and playthrough.narrow_passes <= EASY_PASSES:
                given ^= orbit
        return given

    def _thinned(self) -> int:
        """Drop orbits down to the aim, for as long as the ladder finishes the puzzle.

        Neighbours in the order are tested against nearly the same givens. Halving the order lets them share
        the deductions, where testing each by itself would solve the whole puzzle once for every orbit.
        """
        orbits = self._orbits

        def needed(position: Position, start: int, end: int) -> int:
            """`position` has all that follows from the givens outside `orbits[start:end]`."""
            if not position.open or end - start == 1:
                if position.open:
                    self._note_gap(position)
                return orbits[start] if position.open else 0
            middle = (start + end) // 2
            first = needed(self._deduced(position.copy(), sum(orbits[middle:end])), start, middle)
            return first | needed(self._deduced(position, first), middle, end)

        given = needed(self._deduced(Position(self._layout), self._kept), 0, len(orbits))
        self.solves += 10
        for orbit in reversed(orbits):
            if given.bit_count() + 1 >= self._aim:
                break
            given |= orbit
        return given

    def _follow(self, given: int) -> Playthrough:
        self.solves += 1
        position = Position(self._layout)
        position.place_all([mask & (given | self._kept) for mask in self._holders])
        playthrough = follow(position, self._ladder, self._standard.narrow)
        if position.open:
            self._note_gap(position)
        return playthrough

    def _deduced(self, position: Position, given: int) -> Position:
        position.place_all([mask & given & position.open for mask in self._holders])
        deduce(position, self._ladder)
        return position

    def _puzzle_with(self, given: int) -> Puzzle:
        numbers = zip(self._layout.bit_of, self.solved.givens, strict=True)
        return self.solved.with_givens(
            [number and number * ((given | self._kept) >> bit & 1) for bit, number in numbers]
        )
