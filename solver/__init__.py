"""All that is about a puzzle: the engine, formats, generator, board and solver page."""
