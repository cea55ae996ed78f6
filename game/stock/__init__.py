"""The puzzles that were made ahead of time, on their shelves."""
