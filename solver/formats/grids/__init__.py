"""Puzzles typed as plain grids, or copied from a spreadsheet."""
