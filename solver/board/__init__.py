"""The one board that draws games, the solver, hints and diagrams. Its template is board/board.html."""
