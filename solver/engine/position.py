"""What the engine knows at one moment: the numbers placed, and the candidates of the other squares."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from solver.engine.deadline import Deadline
from solver.engine.layout import Layout, bits
from solver.engine.puzzle import Grid

Candidate = tuple[int, int]
"""A number, and the bit of a square where it may go."""

Masks = Iterable[tuple[int, int]]
"""Many candidates, as pairs of a number and a mask of squares."""


class Position:
    """Masks of squares, in lists indexed by number. `allowed` keeps stale bits: read `places`."""

    __slots__ = ("allowed", "deadline", "layout", "open", "placed", "wanted")

    def __init__(self, layout: Layout, deadline: Deadline | None = None) -> None:
        self.layout = layout
        self.deadline = deadline or Deadline()
        self.open = layout.fits[1]
        self.allowed = layout.fits.copy()
        self.wanted = layout.wanted.copy()
        self.placed = [0] * len(layout.fits)

    def copy(self) -> "Position":
        twin = Position.__new__(Position)
        twin.layout = self.layout
        twin.deadline = self.deadline
        twin.open = self.open
        twin.allowed = self.allowed.copy()
        twin.wanted = self.wanted.copy()
        twin.placed = self.placed.copy()
        return twin

    def places(self, number: int) -> int:
        return self.allowed[number] & self.open

    def candidates(self, bit: int) -> list[int]:
        """The numbers that an open square can still hold."""
        return [number for number in self.layout.numbers if self.allowed[number] >> bit & 1]

    def last_candidates(self) -> int:
        """The squares that have just one candidate."""
        once = twice = 0
        for number in self.layout.numbers:
            places = self.places(number)
            twice |= once & places
            once |= places
        return once ^ twice

    def pairs(self) -> dict[tuple[int, int], int]:
        """The squares that have just two candidates, by those two, lower first."""
        once = twice = thrice = 0
        for number in self.layout.numbers:
            places = self.places(number)
            thrice |= twice & places
            twice |= once & places
            once |= places
        allowed, with_two = self.allowed, twice ^ thrice
        return {
            (low, high): alike
            for low, high in combinations(self.layout.numbers, 2)
            if (alike := allowed[low] & allowed[high] & with_two)
        }

    def grid(self) -> Grid:
        grid = [0] * len(self.layout.bit_of)
        square_at = self.layout.square_at
        for number, mask in enumerate(self.placed):
            while mask:
                bit = mask.bit_length() - 1
                mask ^= 1 << bit
                grid[square_at[bit]] = number
        return tuple(grid)

    def place(self, number: int, mask: int) -> bool:
        """Put `number` in each square of `mask`. False, and the position is spoilt, if that breaks a rule."""
        allowed = self.allowed[number]
        if mask & allowed & self.open != mask:
            return False
        peers, guard_of = self.layout.peers[number], self.layout.guard_of
        reached = guards = 0
        rest = mask
        while rest:
            bit = rest.bit_length() - 1
            rest ^= 1 << bit
            reached |= peers[bit]
            guards |= guard_of[bit]
        self.allowed[number] = allowed ^ (allowed & reached)
        self.wanted[number] ^= guards
        self.placed[number] |= mask
        self.open ^= mask
        return not reached & mask

    def fill(self, grid: Sequence[int]) -> bool:
        """Place every number of a grid. False if they break a rule."""
        if max(grid) > len(self.layout.numbers):
            return False
        masks = [0] * len(self.placed)
        for bit, number in zip(self.layout.bit_of, grid, strict=True):
            if number:
                masks[number] |= 1 << bit
        return self.place_all(masks)

    def place_all(self, masks: list[int]) -> bool:
        for number, mask in enumerate(masks):  # noqa: SIM110 (a hot loop, where all() is slower)
            if mask and not self.place(number, mask):
                return False
        return True

    def remove(self, candidates: Masks) -> None:
        for number, mask in candidates:
            self.allowed[number] &= ~mask

    def singles(self) -> list[int] | None:
        """By number, the squares where it is the only candidate or that are its only place in a room.

        None at a dead end: a square has no candidate, or a room has no place for a number.
        """
        layout, empty, allowed, wanted = self.layout, self.open, self.allowed, self.wanted
        guards, firsts, room_mask = layout.guards, layout.firsts, layout.room_mask
        once = twice = 0
        singles = [0] * len(allowed)
        for number in layout.numbers:
            rooms = wanted[number]
            if not rooms:
                continue
            places = allowed[number] & empty
            twice |= once & places
            once |= places
            borrowed = (places | guards) - firsts  # A guard survives where its room has a place.
            if rooms & borrowed != rooms:
                return None
            # The same again without each room's lowest place leaves the rooms that have two.
            lone = rooms ^ (rooms & ((places & borrowed | guards) - firsts))
            while lone:
                guard = lone.bit_length() - 1
                lone ^= 1 << guard
                singles[number] |= places & room_mask[guard]
        if once != empty:
            return None
        if last_candidates := once ^ twice:
            for number in layout.numbers:
                singles[number] |= allowed[number] & last_candidates
        return singles

    def is_last_candidate(self, number: int, bit: int) -> bool:
        return self.candidates(bit) == [number]

    def is_only_place(self, number: int, bit: int) -> bool:
        return self.places(number) & self.layout.room_mask[bit] == 1 << bit


def candidates_in(masks: list[int]) -> list[Candidate]:
    return [(number, bit) for number, mask in enumerate(masks) if mask for bit in bits(mask)]
