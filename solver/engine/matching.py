"""Giving each number of a room a square of its own."""

from collections.abc import Mapping, Sequence


def match(places: Mapping[int, int], squares: Sequence[int]) -> dict[int, int] | None:
    """The number at each bit, given each number's mask of places. None if the numbers can't all fit.

    Numbers and the bits in `squares` are tried in the order given, which decides between matchings.
    """
    number_at: dict[int, int] = {}

    def seat(number: int, tried: set[int]) -> bool:
        """Find `number` a square, moving other numbers aside if need be."""
        mask = places[number]
        for bit in squares:
            if bit not in tried and mask >> bit & 1:
                tried.add(bit)
                if bit not in number_at or seat(number_at[bit], tried):
                    number_at[bit] = number
                    return True
        return False

    return number_at if all(seat(number, set()) for number in places) else None
