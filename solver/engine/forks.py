"""Patterns with two cases, one of which must hold, and each of which rules out the same candidate.

Each is a short chain of one fixed shape, so naming it changes no puzzle's difficulty.
"""

from collections.abc import Iterator

from solver.engine.layout import bits
from solver.engine.patterns import Branch, Finding, other_numbers, reached_from_all
from solver.engine.position import Position


def squeeze(position: Position) -> Iterator[Finding]:
    """A room's number reaches a square from all its places but one, and from that one, it pushes a second
    room's to places that do."""
    room_mask = position.layout.room_mask
    for number in position.layout.numbers:
        position.deadline.check()
        candidates, peers = position.places(number), position.layout.peers[number]
        for guard in bits(position.wanted[number]):
            first = candidates & room_mask[guard]
            for bit in bits(first):
                rest = first ^ 1 << bit
                if not (targets := reached_from_all(peers, rest, candidates ^ first)):
                    continue
                for room in {room_mask[other] for other in bits(peers[bit] & (candidates ^ first))}:
                    second = candidates & room
                    left = second & ~peers[bit]
                    if left and (reached := reached_from_all(peers, left, targets & ~room)):
                        branches = Branch(rest, number), Branch(1 << bit, number, second ^ left, left, number)
                        absent = ((number, (room_mask[guard] | room) ^ first ^ second),)
                        removes, places = ((number, reached),), ((number, first), (number, second))
                        yield Finding(removes, first | second, (number,), absent, (), branches, places)


def lever(position: Position) -> Iterator[Finding]:
    """Of a square's two candidates, the higher reaches a square of another room, and the lower pushes that
    room's own into it."""
    peers, room_mask = position.layout.peers, position.layout.room_mask
    for (low, high), alike in position.pairs().items():
        lows = position.places(low)
        for bit in bits(alike):
            for target in bits(peers[high][bit] & ~peers[low][bit] & position.places(high) & lows):
                pivot, places = 1 << bit, lows & room_mask[target]
                if (left := places & ~peers[low][bit]) == 1 << target:
                    branches = Branch(pivot, high), Branch(pivot, low, places ^ left, left, low)
                    absent = (*other_numbers(position, pivot, (low, high)), (low, room_mask[target] ^ places))
                    removes, squares = ((high, left),), pivot | places
                    yield Finding(removes, squares, (low, high), absent, (), branches, ((low, places),))


def wing(position: Position) -> Iterator[Finding]:
    """Each of a square's two candidates leaves another square with the same third number."""
    peers, pairs = position.layout.peers, position.pairs()
    with_two = sum(pairs.values())
    for (low, high), alike in pairs.items():
        for bit in bits(alike):
            for first in bits(with_two & position.allowed[low] & ~position.allowed[high] & peers[low][bit]):
                third = sum(position.candidates(first)) - low
                for second in bits(pairs.get((min(high, third), max(high, third)), 0) & peers[high][bit]):
                    pivot, one, other = 1 << bit, 1 << first, 1 << second
                    if reached := reached_from_all(peers[third], one | other, position.places(third)):
                        branches = (
                            Branch(pivot, low, one, one, third),
                            Branch(pivot, high, other, other, third),
                        )
                        absent = (
                            *other_numbers(position, pivot, (low, high)),
                            *other_numbers(position, one, (low, third)),
                            *other_numbers(position, other, (high, third)),
                        )
                        squares, numbers = pivot | one | other, (low, high, third)
                        yield Finding(((third, reached),), squares, numbers, absent, branches=branches)
