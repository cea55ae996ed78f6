"""The setter's bench, and the puzzles that are published from it. See docs/setting.md."""
