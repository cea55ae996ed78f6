"""Puzzles that come as drawings of their walls, in characters or in SVG."""
