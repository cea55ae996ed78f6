"""The record of one step of reasoning, with its evidence. It holds data; `solver.words` has the words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from solver.engine.puzzle import Puzzle
from solver.engine.techniques import TECHNIQUES

SUPPOSE = "suppose"
NO_NUMBER = "no number"
NO_PLACE = "no place"


class Reason(NamedTuple):
    """Why `square` cannot hold `number`."""

    square: int
    number: int
    cause: Literal["room", "ripple", "earlier step"]
    source: int | None = None
    """The square whose number rules it out."""


class Case(NamedTuple):
    """One side of an either-or: `number` is in one of `squares`."""

    squares: tuple[int, ...]
    number: int
    blocked: tuple[int, ...] = ()
    """The squares that then lose `number`."""
    then_squares: tuple[int, ...] = ()
    """If any are blocked: one of these must then hold `then_number`."""
    then_number: int = 0


@dataclass(frozen=True, slots=True)
class Step:
    technique: str
    squares: tuple[int, ...]
    """The squares that the pattern is made of."""
    numbers: tuple[int, ...]
    room: tuple[int, ...] = ()
    place: tuple[tuple[int, int], ...] = ()
    remove: tuple[tuple[int, int], ...] = ()
    reasons: tuple[Reason, ...] = ()
    links: tuple["Step", ...] = ()
    """In a chain: what is supposed, each number that follows, and the dead end."""
    cases: tuple[Case, ...] = ()
    """In a fork: the two ways that things can be. Each rules out all that the step removes."""

    def rooms(self, puzzle: Puzzle) -> list[tuple[int, ...]]:
        """The rooms that it reasons about. In a fork, those where a number's places matter."""
        if not self.cases:
            return [self.room] if self.room else []
        one, other = self.cases
        chosen_in = one.squares[:1] if one.number == other.number else ()
        pushed_in = other.blocked[:1] if other.number == other.then_number else ()
        return [puzzle.room_at(square) for square in chosen_in + pushed_in]

    def area(self, puzzle: Puzzle) -> list[int]:
        """Where to look for it: its squares and its rooms."""
        return sorted(set(self.squares).union(*self.rooms(puzzle)))

    def earlier_removals(self) -> Iterator[tuple[int, int]]:
        """The squares and numbers that this step needs earlier steps to have ruled out."""
        for step in (self, *self.links):
            yield from ((r.square, r.number) for r in step.reasons if r.cause == "earlier step")


def effort_of(steps: Sequence[Step]) -> int:
    """How much work these steps are to follow, for comparing them with others."""
    return sum(TECHNIQUES[s.technique].effort + 5 * len(s.links) + len(s.squares) for s in steps)
