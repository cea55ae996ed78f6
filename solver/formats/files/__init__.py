"""Puzzles in files that name their own format."""
