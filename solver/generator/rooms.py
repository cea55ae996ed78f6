"""Rooms and their solution, built together, because rooms drawn blindly almost never have one.

A tiling grows a numbered room at a time. Where nothing fits, it tears out a room nearby and goes on.
"""

from collections import Counter
from functools import reduce
from operator import or_
from random import Random

from solver.engine.layout import bits
from solver.engine.matching import match
from solver.engine.puzzle import Puzzle
from solver.generator.bit_grid import bit_grid_of

_SHAPES_TRIED = 12
_BLOCK_PULL = 4
"""Extra lots in the draw for a square that touches the growing room twice. Without them, rooms are snakes."""
_PATIENCE = 6
"""After this many setbacks at one square, one room is not the trouble, and a patch is cleared."""
_PATCH = 4

Room = tuple[int, ...]
"""The bits of a room's squares, in the order of their numbers."""


class Tiling:
    """Its rooms always obey the rules, and never more than `most_lone` of them have only one square."""

    def __init__(self, width: int, height: int, biggest_room: int, most_lone: int, rng: Random) -> None:
        self._width, self._height, self._biggest = width, height, biggest_room
        self._most_lone = most_lone
        self._rng = rng
        self._bit_grid = bit_grid = bit_grid_of(width, height, biggest_room)
        self._free = sum(1 << bit for bit in bit_grid.bits)
        self._room_at: dict[int, Room] = {}
        self._rooms_of_size = [0] * (biggest_room + 1)
        self._setbacks: Counter[int] = Counter()
        # By number: the ripple of each square that holds it, and all of those together.
        self._ripples: list[dict[int, int]] = [{} for _ in range(biggest_room + 1)]
        self._reached = [0] * (biggest_room + 1)
        # From the middle outwards: the last rooms are the hardest to fit, and fewer ripples reach an edge.
        self._order = sorted(bit_grid.bits, key=lambda bit: bit_grid.ring(bit) + rng.random())
        self._rank = {bit: rank for rank, bit in enumerate(self._order)}
        self._first_free = 0

    @property
    def is_finished(self) -> bool:
        return not self._free

    def solved(self) -> Puzzle:
        """The finished tiling, with every number given."""
        rooms = [self._room_at[bit] for bit in self._bit_grid.bits]
        numbers = [room.index(bit) + 1 for room, bit in zip(rooms, self._bit_grid.bits, strict=True)]
        return Puzzle.from_labels(self._width, self._height, rooms, numbers)

    def advance(self) -> None:
        """Add one room, or make way for one."""
        start = self._tightest_square()
        for size in self._sizes_to_try():
            shape = self._grow(start, size)
            if self._is_welcome(shape.bit_count(), size) and (room := self._number(shape)):
                self._add(room)
                return
        self._setbacks[start] += 1
        self._tear_out_near(start, 1 if self._setbacks[start] % _PATIENCE else _PATCH)

    def reopen(self) -> None:
        """Clear a patch somewhere, so that finishing again gives a different tiling for less work."""
        self._tear_out_near(self._rng.choice(self._order), _PATCH)

    def _tightest_square(self) -> int:
        if nooks := self._bit_grid.nooks(self._free):
            return min(bits(nooks), key=self._rank.__getitem__)
        while self._order[self._first_free] in self._room_at:
            self._first_free += 1
        return self._order[self._first_free]

    def _sizes_to_try(self) -> list[int]:
        """Sizes that are scarce so far come up most. One square is the last resort, and rationed."""
        counts = self._rooms_of_size
        sizes = range(2, self._biggest + 1)
        weights = [1 / (size * (counts[size] + 1) ** 2) for size in sizes]
        chosen = self._rng.choices(sizes, weights, k=_SHAPES_TRIED)
        if not counts[self._biggest]:
            chosen.insert(0, self._biggest)
        ration = 1 + self._most_lone * len(self._room_at) / len(self._order)
        return [*chosen, 1] if counts[1] < min(ration, self._most_lone) else chosen

    @staticmethod
    def _is_welcome(size: int, wanted: int) -> bool:
        """A room that ran out of space will do, unless that leaves one square."""
        return size > 1 or wanted == 1

    def _grow(self, start: int, size: int) -> int:
        """A random shape of free squares: smaller than `size` if there is no space for more."""
        beside, taken, random = self._bit_grid.beside, self._room_at, self._rng.random
        shape, bit = 1 << start, start
        lots: list[int] = []
        for _ in range(size - 1):
            for other in beside[bit]:
                if other not in taken and not shape >> other & 1:
                    lots += [other] * (_BLOCK_PULL if other in lots else 1)
            if not lots:
                break
            bit = lots[int(random() * len(lots))]
            shape |= 1 << bit
            lots = [other for other in lots if other != bit]
        return shape

    def _number(self, shape: int) -> Room | None:
        """Match numbers to squares. Both are shuffled, so the way a room grew says nothing of its numbers."""
        places = [shape & ~reached for reached in self._reached[1 : shape.bit_count() + 1]]
        if not all(places) or reduce(or_, places) != shape:
            return None
        squares, turns = list(bits(shape)), list(range(len(places)))
        self._rng.shuffle(squares)
        self._rng.shuffle(turns)
        number_at = match({index + 1: places[index] for index in turns}, squares)
        return tuple(sorted(number_at, key=number_at.__getitem__)) if number_at else None

    def _add(self, room: Room) -> None:
        self._rooms_of_size[len(room)] += 1
        for number, bit in enumerate(room, 1):
            self._room_at[bit] = room
            self._free ^= 1 << bit
            self._ripples[number][bit] = ripple = self._bit_grid.ripples[number][bit]
            self._reached[number] |= ripple

    def _tear_out_near(self, start: int, count: int) -> None:
        """Mostly rooms that wall the square in, and sometimes one whose ripples may reach it."""
        for _ in range(count):
            reach = 1 if self._rng.random() < 0.7 else min(self._biggest, 3)
            near = [bit for bit in bits(self._bit_grid.ripples[reach][start]) if bit in self._room_at]
            if near:
                self._tear_out(self._room_at[self._rng.choice(near)])

    def _tear_out(self, room: Room) -> None:
        self._rooms_of_size[len(room)] -= 1
        for number, bit in enumerate(room, 1):
            del self._room_at[bit], self._ripples[number][bit]
            self._free |= 1 << bit
            self._reached[number] = reduce(or_, self._ripples[number].values(), 0)
            self._first_free = min(self._first_free, self._rank[bit])
