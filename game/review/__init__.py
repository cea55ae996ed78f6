"""A finished game, replayed: its pace, its hard moments and what it shows."""
