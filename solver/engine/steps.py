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
    places: tuple[int, ...] = ()
    """For an earlier step, perhaps: another room has the number in one of these, and each reaches it."""

    @property
    def sources(self) -> tuple[int, ...]:
        """The number that rules it out is in one of these, if we can point to it."""
        return self.places if self.source is None else (self.source,)


class Case(NamedTuple):
    """One side of an either-or: `number` is in one of `squares`."""

    squares: tuple[int, ...]
    number: int
    blocked: tuple[int, ...] = ()
    """The squares that then lose `number`."""
    then_squares: tuple[int, ...] = ()
    """If any are blocked: one of these must then hold `then_number`."""
    then_number: int = 0


class Places(NamedTuple):
    """A room's `number` is in one of `squares`. They are in reading order, and all in that room."""

    number: int
    squares: tuple[int, ...]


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
    places: tuple[Places, ...] = ()
    """Each fact of the form "this room's N is in one of these squares" that the step reasons from.

    Every ripple and a lever have one, a squeeze two, and a hidden set one for each of its numbers.
    Each lists just the squares that can still hold the number before the step's removals.
    """

    def rooms(self, puzzle: Puzzle) -> list[tuple[int, ...]]:
        """The rooms that it reasons about. In a fork, those where a number's places matter."""
        return [self.room] if self.room else [puzzle.room_at(squares[0]) for _, squares in self.places]

    def earlier_removals(self) -> Iterator[tuple[int, int]]:
        """The squares and numbers that this step needs earlier steps to have ruled out."""
        for step in (self, *self.links):
            yield from ((r.square, r.number) for r in step.reasons if r.cause == "earlier step")


def weight_of(steps: Sequence[Step]) -> int:
    """How much work these steps are to follow, for comparing them with others."""
    return sum(TECHNIQUES[s.technique].weight + 5 * len(s.links) + len(s.squares) for s in steps)
