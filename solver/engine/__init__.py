"""Solving, explaining and grading puzzles, in plain Python. The names below are public."""

from solver.engine.explanation import explain
from solver.engine.puzzle import Puzzle, PuzzleError
from solver.engine.steps import Step
from solver.engine.verdicts import Result, Verdict, solve

__all__ = ["Puzzle", "PuzzleError", "Result", "Step", "Verdict", "explain", "solve"]
