"""Marking an answer to a lesson's exercise."""

from typing import NamedTuple

from game.guide.exercises import Exercise
from solver.engine import Step, solve
from solver.engine.rules import breaches
from solver.words.breaches import describe_breach


class Judgement(NamedTuple):
    message: str
    step: Step | None = None
    """The use of the technique that the answer names, if it is one."""


def judge(exercise: Exercise, square_name: str, number: int) -> Judgement:
    puzzle = exercise.puzzle
    name = square_name.strip().upper()
    square = next((square for square in puzzle.squares if puzzle.name(square) == name), None)
    if square is None:
        return Judgement("Choose a square first, then a number.")
    if step := exercise.step_for(square, number):
        return Judgement("Yes, well spotted!", step)
    candidates = exercise.candidates(square)
    if not candidates:
        return Judgement(f"{name} is already filled. Choose an empty square.")
    if number not in candidates:
        return Judgement(f"{number} is already ruled out at {name}. {_why_not(exercise, square, number)}")
    solution = solve(puzzle).solution
    if solution and (solution[square] == number) == exercise.places:
        return Judgement("That turns out to be true, but this technique doesn’t show it here. Try again.")
    return Judgement(f"Not so: {name} {'is not' if exercise.places else 'can be'} {number}. Try again.")


def _why_not(exercise: Exercise, square: int, number: int) -> str:
    grid = list(exercise.situation.grid)
    grid[square] = number
    breach = next(breaches(exercise.puzzle, grid), None)
    return (
        f"With it there: {describe_breach(exercise.puzzle, breach)}"
        if breach
        else "It is not among its candidates."
    )
