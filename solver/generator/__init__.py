"""Making puzzles, in plain Python. See docs/generator.md."""

from solver.generator.puzzles import Generated, GenerationError, generate

__all__ = ["Generated", "GenerationError", "generate"]
