"""A game in progress: moves, Check and Hint."""
