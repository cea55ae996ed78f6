"""Finishing a sketch, a slice of work at a time, and all the ways in which that can end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from math import inf
from time import thread_time
from typing import Literal, NamedTuple

from solver.engine.deadline import Deadline
from solver.engine.grading import grade
from solver.engine.puzzle import Puzzle
from solver.engine.sketches import Fault, Sketch, outlook_of
from solver.engine.techniques import Difficulty
from solver.generator.finishing import Try, tries
from solver.generator.nearest import Mended, mended, with_fewest_givens
from solver.generator.puzzles import Generated
from solver.generator.wishes import Wishes

_SECONDS_FOR_THE_NEAREST = 3
_WORK, _STEPS_TO_CHOOSE_GIVENS = 8_000_000, 30
"""In steps times squares, which makes about a minute."""

Kind = Literal["made", "impossible", "room too small", "too few givens", "other difficulty", "out of time"]


@dataclass(frozen=True)
class Outcome:
    kind: Kind
    """All but the first and the last are proved."""
    made: Generated | None = None
    """What was wished, or else the nearest puzzle."""
    fault: Fault | None = None
    mended: Mended | None = None
    room_needed: int = 0


def obstacle_to(wishes: Wishes, deadline: Deadline) -> Outcome | None:
    """What can be seen to stand in the way before any search."""
    sketch = wishes.sketch.settled
    outlook = outlook_of(sketch, deadline, finds_forced=not sketch.gaps)
    if fault := outlook.fault:
        return Outcome("impossible", fault=fault, mended=mended(sketch, fault, _a_little_longer()))
    if not outlook.is_complete:
        return Outcome("out of time")
    needed, square = max(_least_numbers(sketch), default=(0, 0))
    if needed > wishes.biggest_room:
        return Outcome("room too small", fault=Fault((), (square,)), room_needed=needed)
    if not wishes.symmetry and _has_numbers_that_swap(wishes, sketch):
        found = search(wishes, tries(wishes, 0), lambda each: each.distance < inf or deadline.remaining < 0)
        return Outcome(
            "too few givens",
            found.made if isinstance(found, Outcome) else _nearest(wishes, found.best.solved),
        )
    if not (sketch.gaps or outlook.undecided) and wishes.difficulty.rank >= Difficulty.HARD.rank:
        graded = grade(sketch.drawn)
        if graded.difficulty.rank < wishes.difficulty.rank and not sketch.marked:  # More givens only help.
            solution = tuple(map(max, sketch.givens, outlook.forced))
            return Outcome("other difficulty", Generated(sketch.drawn, solution, graded))
    return None


def _has_numbers_that_swap(wishes: Wishes, sketch: Sketch) -> bool:
    """Only givens can tell apart the numbers of the biggest room that no other room has."""
    biggest, *others = sorted(sketch.rooms, key=len, reverse=True) or [()]
    shared = max([wishes.biggest_room * bool(sketch.gaps), *map(len, others)])
    told = sum(square in sketch.marked or sketch.givens[square] > shared for square in biggest)
    return len(biggest) - shared - told > 1


def _least_numbers(sketch: Sketch) -> Iterator[tuple[int, int]]:
    """The least that the givens leave for each square with no room, and that square."""
    ruled_out = {
        (other, given)
        for s, given in enumerate(sketch.givens)
        if given
        for other in sketch.whole.ripple(s, given)
    }
    for square in chain(*sketch.gaps):
        yield sketch.givens[square] or next(n for n in count(1) if (square, n) not in ruled_out), square


class Progress(NamedTuple):
    """A search that has not ended."""

    last: Puzzle | None
    """To go on from."""
    best: Try


def search(
    wishes: Wishes, steps: Iterator[Try], is_time_to_stop: Callable[[Try], bool]
) -> Progress | Outcome:
    best, all_left_squares_open = Try(), True
    for each in steps:
        if each.made:
            return Outcome("made", each.made)
        best = min(each, best, key=lambda one: one.distance)
        all_left_squares_open &= bool(each.trouble)
        if is_time_to_stop(each):
            return Progress(each.solved, best)
    return Outcome(
        "too few givens" if all_left_squares_open else "other difficulty", _nearest(wishes, best.solved)
    )


def given_up(wishes: Wishes, best: Puzzle | None) -> Outcome:
    return Outcome("out of time", _nearest(wishes, best))


def finish(wishes: Wishes, seed: int | str) -> Outcome:
    """All of it at once. It counts steps and not seconds, so the same arguments give the same puzzle."""
    most_steps = _WORK // len(wishes.sketch.givens) // (_STEPS_TO_CHOOSE_GIVENS if wishes.symmetry else 1)
    taken = count()
    found = obstacle_to(wishes, Deadline()) or search(
        wishes, tries(wishes, seed), lambda _: next(taken) > most_steps
    )
    return found if isinstance(found, Outcome) else given_up(wishes, found.best.solved)


def _nearest(wishes: Wishes, solved: Puzzle | None) -> Generated | None:
    return with_fewest_givens(wishes, solved, _a_little_longer()) if solved else None


def _a_little_longer() -> Deadline:
    return Deadline(_SECONDS_FOR_THE_NEAREST, thread_time)
