"""Puzzles that come as links."""
