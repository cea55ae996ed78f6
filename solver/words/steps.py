"""A step in words, and the nudge towards it."""

from solver.engine.puzzle import Puzzle
from solver.engine.steps import Step
from solver.words.phrases import names, room_name
from solver.words.techniques import WORDS


def describe(puzzle: Puzzle, step: Step) -> str:
    return WORDS[step.technique].describe(puzzle, step)


def nudge(puzzle: Puzzle, step: Step) -> str:
    """Where to look for a step, without giving it away. It speaks of `step.area` as shaded."""
    rooms = step.rooms(puzzle) or [step.squares]
    return str(WORDS[step.technique].nudge).format(
        room=room_name(puzzle, rooms[0]),
        other_room=room_name(puzzle, rooms[-1]),
        square=puzzle.name((step.cases[0] if step.cases else step).squares[0]),
        squares=names(puzzle, step.squares),
        number=step.numbers[0],
    )
