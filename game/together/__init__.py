"""Solving with others, and quick news for any game that is open in two places."""
