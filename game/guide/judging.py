"""Marking an answer to a lesson's exercise."""

from typing import NamedTuple

from django.utils.translation import gettext

from game.guide.exercises import Exercise
from solver.engine import Step, solve
from solver.engine.rules import breaches
from solver.words.breaches import describe_breach
from solver.words.phrases import sentences


class Judgement(NamedTuple):
    message: str
    step: Step | None = None
    """The use of the technique that the answer names, if it is one."""


def judge(exercise: Exercise, square_name: str, number: int) -> Judgement:
    puzzle = exercise.puzzle
    name = square_name.strip().upper()
    square = next((square for square in puzzle.squares if puzzle.name(square) == name), None)
    if square is None:
        return Judgement(gettext("Choose a square first, then a number."))
    if step := exercise.step_for(square, number):
        return Judgement(gettext("Yes, well spotted!"), step)
    candidates = exercise.candidates(square)
    if not candidates:
        return Judgement(gettext("{square} is already filled. Choose an empty square.").format(square=name))
    if number not in candidates:
        fact = gettext("{number} is already ruled out at {square}.").format(number=number, square=name)
        return Judgement(sentences(fact, _why_not(exercise, square, number)))
    solution = solve(puzzle).solution
    if solution and (solution[square] == number) == exercise.places:
        return Judgement(
            gettext("That turns out to be true, but this technique doesn’t show it here. Try again.")
        )
    if exercise.places:
        message = gettext("Not so: {square} is not {number}. Try again.")
    else:
        message = gettext("Not so: {square} can be {number}. Try again.")
    return Judgement(message.format(square=name, number=number))


def _why_not(exercise: Exercise, square: int, number: int) -> str:
    grid = list(exercise.situation.grid)
    grid[square] = number
    if breach := next(breaches(exercise.puzzle, grid), None):
        # Translators: a whole sentence about a broken rule follows.
        return gettext("With it there: {sentence}").format(sentence=describe_breach(exercise.puzzle, breach))
    return gettext("It is not among its candidates.")
