"""The ways into a game, from the home page on."""
