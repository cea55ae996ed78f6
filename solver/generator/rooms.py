"""Rooms and their solution, built together, because rooms drawn blindly almost never have one.

A tiling grows a numbered room at a time. Where nothing fits, it tears out a room nearby and goes on.
"""

from collections import Counter
from copy import copy
from functools import reduce
from math import exp
from operator import or_
from random import Random

from solver.engine.layout import bits
from solver.engine.matching import match
from solver.engine.puzzle import HOLE, Puzzle
from solver.engine.sketches import Sketch
from solver.generator.bit_grid import bit_grid_of
from solver.generator.style import Style

_SHAPES_TRIED = 12
_BLOCK_PULL = 4
"""Extra lots in the draw for a square that touches the growing room twice. Without them, rooms are snakes."""
_SETBACKS_PER_PATCH = 6
"""After this many setbacks at one square, one room is not the trouble, and a patch is cleared."""
_PATCH = 4
_LONE_AT_EDGE = 3
"""The factor for a one-square room at the edge, and the divisor for one elsewhere."""
_STEERING = 1.6
"""How hard the draw of sizes leans towards those that lag behind the style."""
_PUSHY = 0.5
"""The chance that a room of the sketch is numbered with no regard for ours."""

Room = tuple[int, ...]
"""The bits of a room's squares, in the order of their numbers."""


class Tiling:
    """Numbered rooms that obey the rules, with no more of one square than the style allows."""

    def __init__(self, sketch: Sketch, style: Style, rng: Random, start: Puzzle | None = None) -> None:
        """`start` has numbered rooms to begin with. It must have the sketch's, which are only renumbered."""
        self._sketch, self._biggest, self._style, self._rng = sketch, len(style.rooms), style, rng
        highest = max(self._biggest, *sketch.givens, *map(len, sketch.rooms))
        self._bit_grid = bit_grid = bit_grid_of(sketch.width, sketch.height, highest)
        self._kept = bit_grid.mask(square for room in sketch.rooms for square in room)
        self._free = bit_grid.mask(sketch.whole.squares)
        self._room_at: dict[int, Room] = {}
        self._rooms_of_size = [0] * (highest + 1)
        self._setbacks: Counter[int] = Counter()
        # By number: the squares that the sketch's givens bar it from, the ripple of each square that holds
        # it, and all of those together.
        self._barred = [0] * (highest + 1)
        for bit, given in zip(bit_grid.bits, sketch.givens, strict=True):
            for number in range(1, highest + 1) if given else ():
                self._barred[number] |= bit_grid.ripples[number][bit] if number == given else 1 << bit
        self._ripples: list[dict[int, int]] = [{} for _ in range(highest + 1)]
        self._reached = self._barred.copy()
        # From the middle outwards: the last rooms are the hardest to fit, and fewer ripples reach an edge.
        to_lay = [bit for bit in bit_grid.bits if (self._free ^ self._kept) >> bit & 1]
        self._order = sorted(to_lay, key=lambda bit: bit_grid.ring(bit) + rng.random())
        self._rank = {bit: rank for rank, bit in enumerate(self._order)}
        self._first_free = 0
        loose = sorted(sketch.loose_givens, key=lambda square: -sketch.givens[square])
        self._pinned = {bit_grid.bits[square]: sketch.givens[square] for square in loose}
        if start:
            for room in start.rooms:
                self._add(tuple(bit_grid.bits[s] for s in sorted(room, key=start.givens.__getitem__)))

    @property
    def is_finished(self) -> bool:
        return not self._free

    @property
    def sizes(self) -> list[int]:
        return [size for size, count in enumerate(self._rooms_of_size) if count]

    def solved(self) -> Puzzle:
        """The finished tiling, with every number given."""
        labels: dict[Room, int] = {}
        rooms = [self._room_at.get(bit, ()) for bit in self._bit_grid.bits]
        room_of = tuple(labels.setdefault(room, len(labels)) if room else HOLE for room in rooms)
        numbers = (
            room.index(bit) + 1 if room else 0 for room, bit in zip(rooms, self._bit_grid.bits, strict=True)
        )
        return Puzzle(self._sketch.width, self._sketch.height, room_of, tuple(numbers))

    def advance(self) -> None:
        """Add one room, or make way for one."""
        start = self._tightest_square()
        for size in self._sizes_to_try(start):
            shape = self._rectangle(start, size) or self._grow(start, size)
            if self._is_welcome(shape, size, start) and (room := self._number(shape)):
                self._add(room)
                return
        self._setbacks[start] += 1
        self._tear_out_near(start, 1 if self._setbacks[start] % _SETBACKS_PER_PATCH else _PATCH)

    def reopened(self, near: int | None = None, rooms: int = _PATCH) -> "Tiling":
        """A copy with a patch cleared, by a square or anywhere. Finishing it is little work."""
        twin = copy(self)
        twin._room_at, twin._rooms_of_size = self._room_at.copy(), self._rooms_of_size.copy()
        twin._ripples, twin._reached = [each.copy() for each in self._ripples], self._reached.copy()
        twin._setbacks = Counter()
        twin._tear_out_near(
            self._rng.choice(self._order) if near is None else self._bit_grid.bits[near], rooms
        )
        return twin

    def _tightest_square(self) -> int:
        # A given needs a room of its size, for which there would be no space later.
        for bit, given in self._pinned.items():
            if given > 2 and self._free >> bit & 1:
                return bit
        if nooks := self._bit_grid.nooks(self._free):
            return min(bits(nooks), key=self._rank.__getitem__)
        while self._order[self._first_free] in self._room_at:
            self._first_free += 1
        return self._order[self._first_free]

    def _sizes_to_try(self, start: int) -> list[int]:
        """Draw room sizes, mostly those that lag behind the style. One square is the rationed last resort.

        The more setbacks a square has had, the less the style counts there.
        """
        counts, style, setbacks = self._rooms_of_size, self._style, self._setbacks[start]
        done = 1 - self._free.bit_count() / len(self._order)
        lags = [style.due(size, done) - counts[size] for size in style.rooms]
        weights = [
            aim * exp(_STEERING * min(lag / max(1, aim / 8), 1.5) / (1 + setbacks))
            for aim, lag in zip(style.rooms.values(), lags, strict=True)
        ]
        is_wanted = style.is_loose or lags[0] + setbacks**2 / 2 > 0
        has_ration = is_wanted and counts[1] < min(2 + style.most_lone * done, style.most_lone)
        for_place = _LONE_AT_EDGE if self._bit_grid.edge >> start & 1 else 1 / _LONE_AT_EDGE
        weights[0] *= for_place if has_ration else 0
        chosen = self._rng.choices(list(style.rooms), weights, k=_SHAPES_TRIED)
        if not counts[self._biggest]:
            chosen.insert(0, self._biggest)
        chosen += style.fillers
        if least := self._pinned.get(start):
            chosen = [max(size, least) for size in chosen * 2]
        return [*chosen, 1] if has_ration else chosen

    def _is_welcome(self, shape: int, wanted: int, start: int) -> bool:
        """Whether to keep a shape. One that ran out of space will do, unless that leaves one square.

        Thin rooms are the easiest to number, and would crowd out the others if none were turned away.
        """
        size, grid = shape.bit_count(), self._bit_grid
        if size <= 2 or self._setbacks[start] > 1 or grid.has_block(shape):
            return size > 1 or wanted == 1
        chance = self._style.thin.get(size, 1) * (self._style.straight if grid.is_straight(shape) else 1)
        return self._rng.random() < chance

    def _rectangle(self, start: int, size: int) -> int:
        """Now and then, a block of free squares with this corner. Growing seldom makes one. Otherwise 0."""
        if self._rng.random() >= self._style.rectangles.get(size, 0):
            return 0
        stride = self._bit_grid.stride
        width, height = self._rng.sample((2, size // 2), 2)
        block = sum(((1 << width) - 1) << row * stride for row in range(height))
        corners = [start - up * stride - left for up in (0, height - 1) for left in (0, width - 1)]
        shapes = [block << corner for corner in corners if corner >= 0 and not block << corner & ~self._free]
        return self._rng.choice(shapes) if shapes else 0

    def _grow(self, start: int, size: int) -> int:
        """A random shape of free squares: smaller than `size` if there is no space for more."""
        beside, random = self._bit_grid.beside, self._rng.random
        shape, bit = 1 << start, start
        is_compact = random() < self._style.compact
        is_inland = random() < self._style.inland.get(size, 0)
        space = self._free & ~self._bit_grid.edge if is_inland else self._free
        lots: list[int] = []
        for _ in range(size - 1):
            for other in beside[bit]:
                if not (space & ~shape) >> other & 1:
                    continue
                if other not in lots:
                    lots.append(other)
                elif is_compact:
                    lots += [other] * _BLOCK_PULL
                else:
                    lots.remove(other)
            if not lots:
                break
            bit = lots[int(random() * len(lots))]
            shape |= 1 << bit
            lots = [other for other in lots if other != bit]
        return shape

    def _number(self, shape: int, reached: list[int] | None = None) -> Room | None:
        """Match numbers to squares. Both are shuffled, so the way a room grew says nothing of its numbers."""
        places = [shape & ~mask for mask in (reached or self._reached)[1 : shape.bit_count() + 1]]
        if not all(places) or reduce(or_, places) != shape:
            return None
        squares, order = list(bits(shape)), list(range(len(places)))
        self._rng.shuffle(squares)
        self._rng.shuffle(order)
        number_at = match({index + 1: places[index] for index in order}, squares)
        return tuple(sorted(number_at, key=number_at.__getitem__)) if number_at else None

    def _add(self, room: Room) -> None:
        self._rooms_of_size[len(room)] += not self._is_kept(room)
        for number, bit in enumerate(room, 1):
            self._room_at[bit] = room
            self._free ^= 1 << bit
            self._ripples[number][bit] = ripple = self._bit_grid.ripples[number][bit]
            self._reached[number] |= ripple

    def _tear_out_near(self, start: int, count: int) -> None:
        """Remove rooms that wall a square in, and sometimes one whose ripples may reach it."""
        for _ in range(count):
            reach = 1 if self._rng.random() < 0.7 else min(self._biggest, 3)
            near = [bit for bit in bits(self._bit_grid.ripples[reach][start]) if bit in self._room_at]
            if near:
                room = self._room_at[self._rng.choice(near)]
                self._tear_out(room)
                if self._is_kept(room):
                    self._renumber(room)

    def _is_kept(self, room: Room) -> bool:
        return bool(self._kept >> room[0] & 1)

    def _renumber(self, room: Room) -> None:
        """Put back a room of the sketch, numbered afresh. Rooms of ours may have to make way."""
        reached = self._reached
        if self._rng.random() < _PUSHY:
            reached = [
                reduce(or_, (ripple for bit, ripple in ripples.items() if self._kept >> bit & 1), barred)
                for ripples, barred in zip(self._ripples, self._barred, strict=True)
            ]
        room = self._number(sum(1 << bit for bit in room), reached) or room
        for number, bit in enumerate(room, 1):
            for other in bits(self._bit_grid.ripples[number][bit]):
                if other in self._ripples[number]:
                    self._tear_out(self._room_at[other])
        self._add(room)

    def _tear_out(self, room: Room) -> None:
        self._rooms_of_size[len(room)] -= not self._is_kept(room)
        for number, bit in enumerate(room, 1):
            del self._room_at[bit], self._ripples[number][bit]
            self._free |= 1 << bit
            self._reached[number] = reduce(or_, self._ripples[number].values(), self._barred[number])
            self._first_free = min(self._first_free, self._rank.get(bit, self._first_free))
