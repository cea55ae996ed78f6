"""Techniques that see a pattern among the candidates. Each takes a position with no singles left."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from solver.engine.layout import bits
from solver.engine.matching import match
from solver.engine.position import Candidate, Position


class Branch(NamedTuple):
    """A `Case`, with masks for its squares."""

    squares: int
    number: int
    blocked: int = 0
    then_squares: int = 0
    then_number: int = 0


class Finding(NamedTuple):
    """Candidates that a technique can remove. The masks are in the bits of the position's layout."""

    removes: tuple[tuple[int, int], ...]
    squares: int
    numbers: tuple[int, ...]
    absent: tuple[tuple[int, int], ...] = ()
    """The candidates that must be gone for the pattern to hold."""
    chain: tuple[Candidate, ...] = ()
    branches: tuple[Branch, ...] = ()
    places: tuple[tuple[int, int], ...] = ()
    """Numbers whose places in a room matter, each with those places."""


def every_ripple(position: Position) -> Iterator[Finding]:
    """Wherever a room puts a number, its ripple reaches the same square outside the room."""
    layout = position.layout
    for number in layout.numbers:
        position.deadline.check()
        candidates, peers = position.places(number), layout.peers[number]
        for guard in bits(position.wanted[number]):
            room = layout.room_mask[guard]
            places = candidates & room
            if reached := reached_from_all(peers, places, candidates ^ places):
                absent = ((number, room ^ places),)
                yield Finding(((number, reached),), places, (number,), absent, (), (), ((number, places),))


def naked_set(position: Position) -> Iterator[Finding]:
    """k squares of a room have only k numbers between them, so its other squares lose those."""
    for room, number_at, depends_on in _room_graphs(position):
        for squares in set(depends_on.values()):
            if 2 * squares.bit_count() > len(number_at):
                continue  # The rest of the room is a hidden set, and smaller.
            numbers = tuple(sorted(number_at[bit] for bit in bits(squares)))
            removes = _remaining(position, numbers, room ^ squares)
            if removes:
                absent = tuple((n, squares) for n in number_at.values() if n not in numbers)
                yield Finding(removes, squares, numbers, absent)


def hidden_set(position: Position) -> Iterator[Finding]:
    """k numbers have only k places in a room, so those squares lose their other numbers."""
    for room, number_at, depends_on in _room_graphs(position):
        rivals = {sum(1 << other for other in number_at if depends_on[other] >> bit & 1) for bit in number_at}
        for squares in rivals:
            if 2 * squares.bit_count() >= len(number_at):
                continue  # The rest of the room is a naked set, and no larger.
            numbers = tuple(sorted(number_at[bit] for bit in bits(squares)))
            removes = _remaining(position, tuple(n for n in number_at.values() if n not in numbers), squares)
            if removes:
                absent = tuple((n, room ^ squares) for n in numbers)
                yield Finding(removes, squares, numbers, absent, places=_remaining(position, numbers, room))


def all_sets(position: Position, *, are_hidden: bool) -> Iterator[Finding]:
    """Every naked or hidden set, and not just the plainest way to each removal. It is slow in a big room."""
    for room, number_at, _ in _room_graphs(position):
        for size in range(2, len(number_at) - 1):
            for chosen in combinations(number_at, size):
                squares = sum(1 << bit for bit in chosen)
                numbers = tuple(sorted(number_at[bit] for bit in chosen))
                others = tuple(n for n in number_at.values() if n not in numbers)
                inside, outside = (others, squares), (numbers, room ^ squares)
                gone, going = (outside, inside) if are_hidden else (inside, outside)
                if not _remaining(position, *gone) and (removes := _remaining(position, *going)):
                    yield Finding(removes, squares, numbers, tuple((n, gone[1]) for n in gone[0]))


def shared_pair(position: Position) -> Iterator[Finding]:
    """Two squares of different rooms hold the same two candidates, and are too close to be equal."""
    layout = position.layout
    for (low, high), alike in position.pairs().items():
        for first in bits(alike):
            for second in bits(alike & layout.peers[low][first] & ~layout.room_mask[first]):
                if second > first:
                    continue
                removes = tuple(
                    (n, reached)
                    for n in (low, high)
                    if (reached := position.places(n) & layout.peers[n][first] & layout.peers[n][second])
                )
                if removes:
                    squares = 1 << first | 1 << second
                    yield Finding(
                        removes, squares, (low, high), other_numbers(position, squares, (low, high))
                    )


def loose_pair(position: Position) -> Iterator[Finding]:
    """Two squares with the same two candidates are too close only for the higher, so one holds the lower."""
    peers = position.layout.peers
    for (low, high), alike in position.pairs().items():
        for first in bits(alike):
            for second in bits(alike & peers[high][first] & ~peers[low][first]):
                squares = 1 << first | 1 << second
                if second < first and (
                    reached := reached_from_all(peers[low], squares, position.places(low))
                ):
                    absent = other_numbers(position, squares, (low, high))
                    yield Finding(((low, reached),), squares, (low, high), absent)


def reached_from_all(peers: Mapping[int, int], places: int, targets: int) -> int:
    """Those of the targets that a number rules out from every one of these places."""
    while places and targets:
        bit = places.bit_length() - 1
        places ^= 1 << bit
        targets &= peers[bit]
    return targets


def other_numbers(position: Position, squares: int, numbers: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """What must be absent for these squares to hold only these numbers."""
    return tuple((number, squares) for number in position.layout.numbers if number not in numbers)


def _remaining(position: Position, numbers: tuple[int, ...], squares: int) -> tuple[tuple[int, int], ...]:
    return tuple((n, mask) for n in numbers if (mask := position.places(n) & squares))


def _room_graphs(position: Position) -> Iterator[tuple[int, dict[int, int], dict[int, int]]]:
    """For each room: its open squares, one way to number them, and what each square depends on.

    A square depends on itself, on the squares that hold its other candidates, and on what those depend
    on. That is the smallest naked set around it. Trying subsets instead would not finish in a room of 30.
    """
    layout = position.layout
    for guard in bits(layout.wanted[4] if len(layout.numbers) >= 4 else 0):
        room = layout.room_mask[guard] & position.open
        if room.bit_count() < 4:
            continue  # Any set here would leave a single.
        position.deadline.check()
        if graph := _room_graph(room, tuple([allowed & room for allowed in position.allowed])):
            yield room, *graph


@lru_cache(maxsize=512)  # Most rooms stay the same from one round to the next.
def _room_graph(room: int, allowed: tuple[int, ...]) -> tuple[dict[int, int], dict[int, int]] | None:
    places = {number: mask for number, mask in enumerate(allowed) if mask}
    number_at = match(places, list(bits(room)))
    if number_at is None:
        return None
    depends_on = dict.fromkeys(number_at, 0)
    for holder, number in number_at.items():
        for bit in bits(places[number]):
            depends_on[bit] |= 1 << holder
    for middle in number_at:
        for bit, mask in depends_on.items():
            if mask >> middle & 1:
                depends_on[bit] = mask | depends_on[middle]
    return number_at, depends_on
