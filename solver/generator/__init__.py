"""Making puzzles, in plain Python. See docs/generator.md."""

from solver.generator.puzzles import Generated
from solver.generator.puzzles import GenerationError
from solver.generator.puzzles import generate

__all__ = ["Generated", "GenerationError", "generate"]
