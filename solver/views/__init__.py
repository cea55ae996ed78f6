"""The solver page."""
