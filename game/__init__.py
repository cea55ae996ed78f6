"""All that is about a player: stock, games, moves, hints, the guide and printing."""
