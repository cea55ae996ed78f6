"""Chains: suppose a number, follow the singles that it forces, and reach a dead end."""

from collections.abc import Iterator, Sequence

from solver.engine.patterns import Finding
from solver.engine.position import Move, Position, moves

SHORT_CHAIN = 4
"""The most forced numbers in a short chain, not counting the one supposed."""


def short_chain(position: Position, only: Move | None = None) -> Iterator[Finding]:
    """Every candidate that has a short chain, each with its shortest.

    The search is exhaustive, so the result does not depend on which way up the puzzle is.
    """
    for move, trial in _suppositions(position, only):
        waves = _waves_to_dead_end(trial.copy(), SHORT_CHAIN)
        if waves is None:
            continue
        for length in range(len(waves), SHORT_CHAIN + 1):
            links = _links_to_dead_end(trial, length, frozenset())
            if links is not None:
                yield _finding([move, *links])
                break


def long_chain(position: Position, only: Move | None = None) -> Iterator[Finding]:
    """The candidates that fail soonest, each with only the links that its dead end uses."""
    failures: list[tuple[Move, list[list[int]]]] = []
    limit = position.open.bit_count()
    for move, trial in _suppositions(position, only):
        waves = _waves_to_dead_end(trial, limit)
        if waves is not None:
            failures.append((move, waves))
            limit = min(limit, len(waves) + 1)
    for move, waves in failures:
        if len(waves) <= limit:
            start = position.copy()
            start.place(move[0], 1 << move[1])
            yield _finding([move, *_needed_links(start, waves)])


def _finding(chain: list[Move]) -> Finding:
    number, bit = chain[0]
    return Finding(((number, 1 << bit),), 1 << bit, (number,), chain=tuple(chain))


def _suppositions(position: Position, only: Move | None) -> Iterator[tuple[Move, Position]]:
    for number, bit in [only] if only else moves([mask & position.open for mask in position.allowed]):
        position.deadline.check()
        trial = position.copy()
        trial.place(number, 1 << bit)
        yield (number, bit), trial


def _waves_to_dead_end(trial: Position, limit: int) -> list[list[int]] | None:
    """Place all singles at once, up to `limit` times. A chain has at least one link for each wave."""
    waves: list[list[int]] = []
    while (singles := trial.singles()) is not None:
        if len(waves) == limit or not any(singles):
            return None
        waves.append(singles)
        if not trial.place_all(singles):
            break
    return waves


def _links_to_dead_end(position: Position, limit: int, passed_over: frozenset[Move]) -> list[Move] | None:
    singles = position.singles()
    if singles is None:
        return []
    if limit:
        position.deadline.check()
        for move in moves(singles):
            if move not in passed_over:
                trial = position.copy()
                trial.place(move[0], 1 << move[1])
                links = _links_to_dead_end(trial, limit - 1, passed_over)
                if links is not None:
                    return [move, *links]
                passed_over |= {move}  # Every chain through it has now been tried, in some order.
    return None


def _needed_links(start: Position, waves: list[list[int]]) -> list[Move]:
    before: list[tuple[Position, Move]] = []
    position = start
    for number, bit in (move for wave in waves for move in moves(wave)):
        after = position.copy()
        if not after.place(number, 1 << bit):
            break
        before.append((position, (number, bit)))
        position = after
    links: list[Move] = []
    for position, move in reversed(before):
        position.deadline.check()
        if not _forces_dead_end(position, links):
            links.insert(0, move)
    return links


def _forces_dead_end(position: Position, links: Sequence[Move]) -> bool:
    for number, bit in links:
        if not (position.is_only_place(number, bit) or position.is_last_candidate(number, bit)):
            return False
        position.place(number, 1 << bit)
    return position.singles() is None
