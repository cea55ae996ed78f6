"""Solving, explaining and grading puzzles, in plain Python. The names below are public."""

from solver.engine.explanation import explain
from solver.engine.puzzle import Puzzle
from solver.engine.puzzle import PuzzleError
from solver.engine.steps import Step
from solver.engine.verdicts import Result
from solver.engine.verdicts import Verdict
from solver.engine.verdicts import solve

__all__ = ["Puzzle", "PuzzleError", "Result", "Step", "Verdict", "explain", "solve"]
