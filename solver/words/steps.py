"""A step in words, and the nudge towards it."""

from collections.abc import Sequence

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.language import gettext, sentences
from solver.words.phrases import a_number, names, room_name
from solver.words.techniques import WORDS


def describe(puzzle: Puzzle, step: Step) -> str:
    return WORDS[step.technique].describe(puzzle, step)


def nudge(puzzle: Puzzle, step: Step) -> str:
    """Where to look for a step, without giving it away. It speaks of the marks of `nudge_frame`."""
    rooms = step.rooms(puzzle) or [step.squares]
    return str(WORDS[step.technique].nudge).format(
        room=room_name(puzzle, rooms[0]),
        other_room=room_name(puzzle, rooms[-1]),
        square=puzzle.name((step.cases[0] if step.cases else step).squares[0]),
        squares=names(puzzle, step.squares),
        size=len(step.squares),
        number=step.numbers[0],
        a_number=a_number(step.numbers[0]),
        low=min(step.numbers),
        high=max(step.numbers),
    )


def squares_of_rooms(puzzle: Puzzle, rooms: Sequence[Sequence[int]]) -> str:
    """What shading shows, for somebody who can't see it."""
    # Translators: only a screen reader says this.
    message = gettext("The room at {room} is made of {squares}.")
    return sentences(
        *(message.format(room=room_name(puzzle, room), squares=names(puzzle, room)) for room in rooms)
    )
