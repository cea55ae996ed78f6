"""A game's page, and the endpoints that it posts to."""
