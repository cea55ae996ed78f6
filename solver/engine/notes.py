"""What a player's notes and place marks say. Only what can be seen counts. docs/techniques.md has the rules.

static/js/core/notes.js is its twin.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from solver.engine.deadline import Deadline
from solver.engine.explanation import next_steps
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.rules import possible_numbers
from solver.engine.steps import Places, Step

BySquare = Mapping[int, Collection[int]]


class LeftOut(NamedTuple):
    """A true number that the player's marks leave out of its square."""

    square: int
    number: int
    places: tuple[int, ...] = ()
    """Its place marks, if they are at fault and not the square's notes."""


class Change(NamedTuple):
    """What to write in one square."""

    note: set[int]
    strike: set[int]
    place: set[int]


class Notes:
    def __init__(
        self, puzzle: Puzzle, grid: Grid, answer: Grid, notes: BySquare, places: BySquare | None = None
    ) -> None:
        self.puzzle, self.grid, self.answer = puzzle, grid, answer
        self._notes = {square: set(noted) for square, noted in notes.items() if noted and not grid[square]}
        self._marked = {square: marks for square, marks in (places or {}).items() if not grid[square]}
        marked: dict[tuple[int, int], list[int]] = defaultdict(list)
        for square, numbers in sorted(self._marked.items()):
            for number in numbers:
                marked[puzzle.room_of[square], number].append(square)
        self._places = [
            Places(number, tuple(squares))
            for (room, number), squares in sorted(marked.items())
            if all(grid[square] != number for square in puzzle.rooms[room])
        ]

    @property
    def left_out(self) -> list[LeftOut]:
        """Notes that are still being written are no mistake, whether by rooms or by numbers."""
        answer, begun = self.answer, set().union(*self._notes.values())
        found = [
            LeftOut(square, answer[square])
            for room in self._noted_rooms()
            for square in room
            if answer[square] in begun - self._notes[square]
        ]
        for number, squares in self._places:
            square = next(s for s in self.puzzle.room_at(squares[0]) if answer[s] == number)
            if square not in squares and not self.grid[square]:
                found.append(LeftOut(square, number, squares))
        return sorted(found)

    @cached_property
    def places(self) -> list[Places]:
        """The place marks to go on from. A lone one may be a guess."""
        return [
            Places(number, tuple(square for square in squares if number in self._possible[square]))
            for number, squares in self._places
            if len(squares) > 1 and any(self.answer[square] == number for square in squares)
        ]

    @cached_property
    def ruled_out(self) -> list[tuple[int, int]]:
        """The squares and numbers that no number on the board rules out, but the player has."""
        out = {removal for fact in self.places for removal in self._following_from(fact)}
        for room in self._noted_rooms():
            if all(map(self._has_true_note, room)):
                out |= {(s, number) for s in room for number in self._possible[s] - self._notes[s]}
        return sorted(out)

    def next_steps(self, near: int | None, deadline: Deadline) -> list[Step]:
        """The steps to the easiest number, less those whose removals can be seen already."""
        steps = next_steps(
            self.puzzle,
            self.grid,
            self.answer,
            deadline,
            near=near,
            ruled_out=self.ruled_out,
            places=self.places,
        )
        return [step for step in steps if step.place or not all(map(self._shows, step.remove))]

    def writing(self, step: Step) -> dict[int, Change]:
        """The marks that record a step: its places, and notes wherever those don't say it all."""
        changes: dict[int, Change] = defaultdict(lambda: Change(set(), set(), set()))
        follows = set()
        for number, squares in step.places:
            left = tuple(square for square in squares if number in self._possible[square])
            if len(left) > 1:
                follows |= self._following_from(Places(number, left))
                for square in self.puzzle.room_at(left[0]):
                    if square in left:
                        changes[square].place.add(number)
                    elif number in self._marked.get(square, ()):
                        changes[square].strike.add(number)
        for square, number in step.remove:
            if number in self._possible[square] and (
                square in self._notes or (square, number) not in follows
            ):
                changes[square].strike.add(number)
                # A strike is seen only among notes, and those must be true.
                if not self._has_true_note(square):
                    out = {n for s, n in (*self.ruled_out, *step.remove) if s == square}
                    changes[square].note.update(self._possible[square] - out)
        return dict(sorted(changes.items()))

    @cached_property
    def _possible(self) -> list[set[int]]:
        return possible_numbers(self.puzzle, self.grid)

    def _noted_rooms(self) -> Iterator[list[int]]:
        """The empty squares of each room where all of them have notes."""
        for room in self.puzzle.rooms:
            empty = [square for square in room if not self.grid[square]]
            if all(square in self._notes for square in empty):
                yield empty

    def _has_true_note(self, square: int) -> bool:
        return self.answer[square] in self._notes.get(square, ())

    def _following_from(self, fact: Places) -> set[tuple[int, int]]:
        number, squares = fact
        reached = set.intersection(*(set(self.puzzle.ripple(square, number)) for square in squares))
        others = reached.union(self.puzzle.room_at(squares[0])).difference(squares)
        return {(square, number) for square in others if number in self._possible[square]}

    def _shows(self, removal: tuple[int, int]) -> bool:
        square, number = removal
        is_unnoted = self._has_true_note(square) and number not in self._notes[square]
        return is_unnoted or number not in self._possible[square] or removal in self.ruled_out
