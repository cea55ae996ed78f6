"""A puzzle's walls as bit masks, so that a set of squares is one integer.

Each square has a *bit*. The bits of a room lie side by side, with a spare *guard* bit above them. One
subtraction then asks a question of every room at once, because a borrow stops at the room's guard.
"""

from collections.abc import Iterator

from solver.engine.puzzle import HOLE, Puzzle


def bits(mask: int) -> Iterator[int]:
    """The bits that are set, highest first."""
    while mask:
        bit = mask.bit_length() - 1
        mask ^= 1 << bit
        yield bit


class Layout:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.numbers = range(1, puzzle.biggest_room + 1)
        # By bit. A guard has its room's entries, and no square.
        self.square_at: list[int] = []
        self.room_mask: list[int] = []
        self.guard_of: list[int] = []
        # By number: the squares, and the guards, of the rooms that are big enough for it.
        self.fits = [0] * (len(self.numbers) + 2)
        self.wanted = self.fits.copy()
        first = 1
        for room in puzzle.rooms:
            size = len(room)
            guard = first << size
            self.square_at += (*room, HOLE)
            self.room_mask += [guard - first] * (size + 1)
            self.guard_of += [guard] * (size + 1)
            self.fits[size] |= guard - first
            self.wanted[size] |= guard
            first = guard << 1
        for number in reversed(self.numbers):
            self.fits[number] |= self.fits[number + 1]
            self.wanted[number] |= self.wanted[number + 1]
        self.guards = self.wanted[1]
        self.firsts = (self.guards << 1 | 1) ^ first
        # By square.
        self.bit_of = [HOLE] * len(puzzle.room_of)
        masks = [0] * len(puzzle.room_of)
        for bit, square in enumerate(self.square_at):
            if square != HOLE:
                self.bit_of[square] = bit
                masks[square] = 1 << bit
        self.peers = [
            _Peers(number, puzzle.width, masks, self.square_at, self.room_mask)
            for number in range(len(self.numbers) + 1)
        ]
        """`peers[number][bit]`: the other squares that lose `number` when it goes at `bit`."""

    def squares(self, mask: int) -> tuple[int, ...]:
        return tuple(sorted(self.square_at[bit] for bit in bits(mask)))


class _Peers(dict[int, int]):
    """The peers of each square, found on demand: a straight solve needs only one number's for each."""

    __slots__ = ("_parts",)

    def __init__(
        self, number: int, width: int, masks: list[int], square_at: list[int], room_mask: list[int]
    ) -> None:
        self._parts = number, width, masks, square_at, room_mask

    def __missing__(self, bit: int) -> int:
        number, width, masks, square_at, room_mask = self._parts
        square = square_at[bit]
        column = square % width
        left = square - (number if number < column else column)
        right = square + number + 1 if column + number < width else square - column + width
        top = square - number * width
        across = sum(masks[left:right])
        down = sum(masks[top if top > 0 else column : square + number * width + 1 : width])
        self[bit] = peers = (across | down | room_mask[bit]) ^ masks[square]
        return peers
