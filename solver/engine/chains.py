"""Chains: suppose a number, follow the singles that it forces, and reach a dead end."""

from collections.abc import Iterator, Sequence

from solver.engine.patterns import Finding
from solver.engine.position import Candidate, Position, candidates_in

SHORT_CHAIN = 4
"""The most forced numbers in a short chain, not counting the one supposed."""


def short_chain(position: Position, only: Candidate | None = None) -> Iterator[Finding]:
    """Every candidate that has a short chain, each with its shortest.

    The search is exhaustive, so the result does not depend on which way up the puzzle is.
    """
    for supposed, trial in _suppositions(position, only):
        waves = _waves_to_dead_end(trial.copy(), SHORT_CHAIN)
        if waves is None:
            continue
        for length in range(len(waves), SHORT_CHAIN + 1):
            links = _links_to_dead_end(trial, length, frozenset())
            if links is not None:
                yield _finding([supposed, *links])
                break


def long_chain(position: Position, only: Candidate | None = None) -> Iterator[Finding]:
    """The candidates that fail soonest, each with only the links that its dead end uses."""
    failures: list[tuple[Candidate, list[list[int]]]] = []
    limit = position.open.bit_count()
    for supposed, trial in _suppositions(position, only):
        waves = _waves_to_dead_end(trial, limit)
        if waves is not None:
            failures.append((supposed, waves))
            limit = min(limit, len(waves) + 1)
    for supposed, waves in failures:
        if len(waves) <= limit:
            start = position.copy()
            start.place(supposed[0], 1 << supposed[1])
            yield _finding([supposed, *_needed_links(start, waves)])


def _finding(chain: list[Candidate]) -> Finding:
    number, bit = chain[0]
    return Finding(((number, 1 << bit),), 1 << bit, (number,), chain=tuple(chain))


def _suppositions(position: Position, only: Candidate | None) -> Iterator[tuple[Candidate, Position]]:
    for number, bit in [only] if only else candidates_in([mask & position.open for mask in position.allowed]):
        position.deadline.check()
        trial = position.copy()
        trial.place(number, 1 << bit)
        yield (number, bit), trial


def _waves_to_dead_end(trial: Position, limit: int) -> list[list[int]] | None:
    """Place all singles at once, up to `limit` times. A chain has at least one link for each wave."""
    # Not `rounds`: this runs for every candidate, and made grading the hardest puzzles 4% slower.
    waves: list[list[int]] = []
    while (singles := trial.singles()) is not None:
        if len(waves) == limit or not any(singles):
            return None
        waves.append(singles)
        if not trial.place_all(singles):
            break
    return waves


def _links_to_dead_end(
    position: Position, limit: int, passed_over: frozenset[Candidate]
) -> list[Candidate] | None:
    singles = position.singles()
    if singles is None:
        return []
    if limit:
        position.deadline.check()
        for link in candidates_in(singles):
            if link not in passed_over:
                trial = position.copy()
                trial.place(link[0], 1 << link[1])
                links = _links_to_dead_end(trial, limit - 1, passed_over)
                if links is not None:
                    return [link, *links]
                passed_over |= {link}  # Every chain through it has now been tried, in some order.
    return None


def _needed_links(start: Position, waves: list[list[int]]) -> list[Candidate]:
    before: list[tuple[Position, Candidate]] = []
    position = start
    for number, bit in (link for wave in waves for link in candidates_in(wave)):
        after = position.copy()
        if not after.place(number, 1 << bit):
            break
        before.append((position, (number, bit)))
        position = after
    links: list[Candidate] = []
    for position, link in reversed(before):
        position.deadline.check()
        if not _forces_dead_end(position, links):
            links.insert(0, link)
    return links


def _forces_dead_end(position: Position, links: Sequence[Candidate]) -> bool:
    for number, bit in links:
        if not (position.is_only_place(number, bit) or position.is_last_candidate(number, bit)):
            return False
        position.place(number, 1 << bit)
    return position.singles() is None
