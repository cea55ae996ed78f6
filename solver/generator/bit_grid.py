"""A bare grid as bit masks. Each row has a spare bit at its end, so that a shift never wraps round."""

from collections.abc import Iterable
from functools import lru_cache


class BitGrid:
    def __init__(self, width: int, height: int, biggest_number: int) -> None:
        self.stride = width + 1
        self.bits = [row * self.stride + column for row in range(height) for column in range(width)]
        """The bit of each square, in reading order."""
        self._width, self._height = width, height
        self.beside = {bit: self._in_line(bit, 1) for bit in self.bits}
        self.edge = sum(1 << bit for bit, others in self.beside.items() if len(others) < 4)
        self.ripples = [dict.fromkeys(self.bits, 0)]
        """`ripples[number][bit]`: the squares that `number` reaches from `bit`."""
        for number in range(1, biggest_number + 1):
            self.ripples.append(
                {
                    bit: nearer | sum(1 << other for other in self._in_line(bit, number))
                    for bit, nearer in self.ripples[-1].items()
                }
            )

    def mask(self, squares: Iterable[int]) -> int:
        return sum(1 << self.bits[square] for square in squares)

    def ring(self, bit: int) -> float:
        """How far a square is from the middle of the grid, with the longer side shrunk to the shorter."""
        row, column = divmod(bit, self.stride)
        down, across = abs((2 * row + 1) / self._height - 1), abs((2 * column + 1) / self._width - 1)
        return max(down, across) * min(self._width, self._height) / 2

    def nooks(self, mask: int) -> int:
        """The squares of `mask` that have at most one neighbour in it."""
        left, right, up, down = mask << 1, mask >> 1, mask << self.stride, mask >> self.stride
        return mask & ~(left & right | up & down | (left | right) & (up | down))

    def has_block(self, mask: int) -> bool:
        """Whether four of its squares make a 2×2."""
        pairs = mask & mask >> 1
        return bool(pairs & pairs >> self.stride)

    def is_straight(self, room: int) -> bool:
        return not (room & room >> 1 and room & room >> self.stride)

    def _in_line(self, bit: int, distance: int) -> list[int]:
        row, column = divmod(bit, self.stride)
        return [
            r * self.stride + c
            for down, across in ((-1, 0), (0, -1), (0, 1), (1, 0))
            if 0 <= (r := row + down * distance) < self._height
            and 0 <= (c := column + across * distance) < self._width
        ]


bit_grid_of = lru_cache(maxsize=2)(BitGrid)
