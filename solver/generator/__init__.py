"""Making puzzles, in plain Python."""
