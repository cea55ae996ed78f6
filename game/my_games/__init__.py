"""My games: what a player's games add up to, and their data."""
