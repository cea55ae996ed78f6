"""Sets of puzzles with one link, and the classes that play them. See docs/sets.md."""
