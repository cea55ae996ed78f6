"""Marking an answer to an exercise. Whatever the verdict, its reason is drawn."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext

from game.guide import objections
from game.guide.exercises import Exercise
from solver.board.scenes import Frame, frames, nudge_frame
from solver.engine import Step
from solver.engine.practice import Situation
from solver.engine.puzzle import Grid, Puzzle
from solver.engine.techniques import SINGLE_SQUARE
from solver.words.techniques import technique_name


class Tone(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    HELPED = "helped"
    NEITHER = "neither"
    """A slip of the finger, or a true answer that belongs to another lesson."""


class Judgement(NamedTuple):
    tone: Tone
    headline: str
    frames: list[Frame]
    ends: bool = False
    """Whether there is nothing left to answer."""


def refusal(puzzle: Puzzle, grid: Grid, square: int | None, number: int) -> Judgement | None:
    """The judgement on what is no answer at all."""
    if square is None or not 1 <= number <= puzzle.biggest_room:
        return Judgement(Tone.NEITHER, gettext("Choose a square first, then a number."), [])
    if grid[square]:
        headline = gettext("{square} is already filled. Choose an empty square.")
        return Judgement(Tone.NEITHER, headline.format(square=puzzle.name(square)), [])
    return None


def judge(exercise: Exercise, square: int | None, number: int) -> Judgement:
    puzzle, situation = exercise.puzzle, exercise.situation
    if refused := refusal(puzzle, situation.grid, square, number):
        return refused
    assert square is not None
    if step := exercise.step_for(square, number):
        return Judgement(Tone.RIGHT, gettext("Yes, well spotted!"), list(frames(puzzle, step)), ends=True)
    slots = {"square": puzzle.name(square), "number": number}
    if number not in exercise.candidates(square):
        why = objections.broken_rule(puzzle, situation.grid, square, number)
        if exercise.places:
            return Judgement(Tone.WRONG, gettext("That breaks a rule."), [why] if why else [])
        headline = gettext("{square} has no {number} to strike out: it is ruled out already.")
        return Judgement(Tone.NEITHER, headline.format(**slots), [why] if why else [])
    if exercise.places:
        if step := next((step for step in situation.singles() if (square, number) in step.place), None):
            return _true_by_another(exercise, step)
        why = objections.not_forced(situation, square, number)
        return Judgement(Tone.WRONG, gettext("That would be a guess."), [why])
    return _judge_striking(exercise, square, number)


def judge_entry(
    puzzle: Puzzle, grid: Grid, solution: Grid, square: int | None, number: int
) -> Judgement | None:
    """Judge a number on a board with no wrong one, by any technique. None if it is right."""
    if (refused := refusal(puzzle, grid, square, number)) or square is None:
        return refused
    if number == solution[square]:
        return None
    if broken := objections.broken_rule(puzzle, grid, square, number):
        return Judgement(Tone.WRONG, gettext("That breaks a rule."), [broken])
    why = objections.not_forced(Situation.of(SINGLE_SQUARE, puzzle, grid), square, number)
    return Judgement(Tone.WRONG, gettext("No. It breaks no rule yet, but nothing forces it."), [why])


def nudge_towards(puzzle: Puzzle, step: Step) -> Judgement:
    where = nudge_frame(puzzle, step)._replace(technique="")
    if step.links:  # A hint's nudge names the first link of a chain, which here would be the whole answer.
        text = gettext(
            "Suppose each number of the shaded square, {square}, in turn, and follow what it forces."
        )
        where = where._replace(text=text.format(square=puzzle.name(step.squares[0])))
    return Judgement(Tone.HELPED, "", [where])


def shown(exercise: Exercise) -> Judgement:
    walk = list(frames(exercise.puzzle, exercise.steps[0]))
    return Judgement(Tone.HELPED, gettext("Here is one way."), walk, ends=True)


def _judge_striking(exercise: Exercise, square: int, number: int) -> Judgement:
    situation, key = exercise.situation, exercise.technique.key
    step = situation.refutation(square, number)
    if step and not step.links:
        return _true_by_another(exercise, step)
    if key == "every ripple":
        why = objections.ripple_misses(situation, square, number)
    elif key in ("naked set", "hidden set"):
        why = objections.room_can_be_filled(situation, square, number)
    elif step:
        return _true_by_another(exercise, step)
    else:
        why = objections.no_dead_end(situation, square, number)
    headline = gettext("No, this technique can’t rule out {number} at {square}.")
    return Judgement(Tone.WRONG, headline.format(number=number, square=exercise.puzzle.name(square)), [why])


def _true_by_another(exercise: Exercise, step: Step) -> Judgement:
    headline = gettext("True, but by another technique: {technique}.")
    walk = list(frames(exercise.puzzle, step))
    return Judgement(Tone.NEITHER, headline.format(technique=technique_name(step.technique)), walk)
