"""Chains: suppose a number, follow the singles that it forces, and reach a dead end."""

from collections.abc import Iterator, Sequence

from solver.engine.patterns import Finding
from solver.engine.position import Candidate, Position, candidates_in
from solver.engine.probing import Prober, supposing

SHORT_CHAIN = 4
"""The most forced numbers in a short chain, not counting the one supposed."""


def short_chain(position: Position, only: Candidate | None = None) -> Iterator[Finding]:
    """Every candidate that has a short chain, each with its shortest.

    The search is exhaustive, so the result does not depend on which way up the puzzle is.
    """
    prober = Prober(position)
    for supposed in _candidates(position, only):
        waves = prober.waves_to_dead_end(supposed, SHORT_CHAIN)
        if waves is None:
            continue
        trial = supposing(position, supposed)
        for length in range(len(waves), SHORT_CHAIN + 1):
            links = _links_to_dead_end(trial, length, [0] * len(trial.allowed))
            if links is not None:
                yield _finding([supposed, *links])
                break


def long_chain(position: Position, only: Candidate | None = None) -> Iterator[Finding]:
    """The candidates that fail soonest, each with only the links that its dead end uses."""
    failures: list[tuple[Candidate, list[list[int]]]] = []
    limit = position.open.bit_count()
    prober = Prober(position)
    for supposed in _candidates(position, only):
        waves = prober.waves_to_dead_end(supposed, limit)
        if waves is not None:
            failures.append((supposed, waves))
            limit = min(limit, len(waves) + 1)
    for supposed, waves in failures:
        if len(waves) <= limit:
            yield _finding([supposed, *_needed_links(supposing(position, supposed), waves)])


def _finding(chain: list[Candidate]) -> Finding:
    number, bit = chain[0]
    return Finding(((number, 1 << bit),), 1 << bit, (number,), chain=tuple(chain))


def _candidates(position: Position, only: Candidate | None) -> list[Candidate]:
    return [only] if only else candidates_in([mask & position.open for mask in position.allowed])


def _links_to_dead_end(position: Position, limit: int, passed_over: list[int]) -> list[Candidate] | None:
    singles = position.singles()
    if singles is None:
        return []
    if not limit:
        return None
    position.deadline.check()
    passed_over = passed_over.copy()
    for link in candidates_in(_without(singles, passed_over)):
        if not _may_fail(position.copy(), singles, limit, passed_over):
            break
        links = _links_to_dead_end(supposing(position, link), limit - 1, passed_over)
        if links is not None:
            return [link, *links]
        passed_over[link[0]] |= 1 << link[1]  # Every chain through it has now been tried, in some order.
    return None


def _may_fail(trial: Position, singles: list[int], limit: int, passed_over: list[int]) -> bool:
    """Whether whole waves of singles reach a dead end in time. If not, no choice among them will."""
    for _ in range(limit):
        wave = _without(singles, passed_over)
        if not any(wave):
            return False
        if not trial.place_all(wave) or (following := trial.singles()) is None:
            return True
        singles = following
    return False


def _without(masks: list[int], others: list[int]) -> list[int]:
    return [mask & ~other for mask, other in zip(masks, others, strict=True)]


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
